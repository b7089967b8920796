//! The list of Battleship strategies.

strategies! { fogbench::battleship::Battleship:
    random,
    hunt_target,
    parity,
    density,
    edges,
    posterior,
    planner,
    evasive,
    minimax,
    minimax_hider,
}
