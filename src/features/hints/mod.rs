//! Hints: which of the mechanics matters just now. The window shows each once.

pub mod view;
