//! `pcl lsp`, driven over its protocol. A `‸` in a text marks the cursor.

mod completion;
mod diagnostics;
mod editor;
mod information;
mod navigation;
mod neovim;
mod protocol;
mod rename;
