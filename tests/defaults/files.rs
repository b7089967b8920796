//! People's files of boards and moves.
