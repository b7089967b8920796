//! The list of LAP strategies.

strategies! { fogbench::lap::Lap:
    random,
    sweep,
    entropy,
    gambler,
    planner,
    blocks,
    winding,
    minimax,
    minimax_hider,
}
