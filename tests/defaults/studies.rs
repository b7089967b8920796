//! `exploit` and `analyse`.
