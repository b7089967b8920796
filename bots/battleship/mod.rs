//! The list of Battleship strategies.

strategies! { fogbench::battleship::Battleship:
    random,
}
