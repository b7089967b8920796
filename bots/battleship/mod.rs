//! The list of Battleship strategies.
