//! Tests of the parser through its public interface.

mod comments;
mod limits;
mod mistakes;
mod properties;
mod trees;

use pcl_diagnostics::{Code, FileId};
use pcl_syntax::Parse;

const VALID: &str = include_str!("../../../../testdata/syntax/valid.pp");

fn parse(text: &str) -> Parse {
    pcl_syntax::parse(FileId(0), text)
}

fn codes(text: &str) -> Vec<Code> {
    parse(text).diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../../testdata/syntax",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}
