//! `pcl fmt`

use std::fs;

use crate::sandbox::{PCL, Sandbox, run};

const MESSY: &str = "a=1\nlong = [ 2 ]\n";
const TIDY: &str = "a    = 1\nlong = [2]\n";

#[test]
fn a_directory_is_searched_for_pp_files_and_a_named_file_may_be_anything() {
    let paths = ["main.pp", "net/main.pp", "named.tf", "other.tf", "ignored.pp", ".git/a.pp"];
    let sandbox = Sandbox::new(&paths.map(|path| (path, MESSY)));
    sandbox.write(".gitignore", "ignored.pp\n");
    let ran = sandbox.pcl("fmt . named.tf ./main.pp");
    assert_eq!((ran.status, &*ran.stderr), (0, "3 files formatted, 0 already formatted.\n"));
    assert_eq!(paths.map(|path| sandbox.read(path)), [TIDY, TIDY, TIDY, MESSY, MESSY, MESSY]);
}

#[test]
fn check_and_diff_write_nothing() {
    let sandbox = Sandbox::new(&[("messy.pp", MESSY), ("tidy.pp", TIDY)]);
    let (check, diff) = (sandbox.pcl("fmt --check"), sandbox.pcl("fmt --diff"));
    assert_eq!((check.status, &*check.stdout), (1, "messy.pp\n"));
    assert!(diff.status == 1 && diff.stdout.contains("\n-long = [ 2 ]\n+a    = 1\n"), "{diff:?}");
    assert_eq!(sandbox.read("messy.pp"), MESSY);
    assert_eq!(sandbox.pcl("fmt --check tidy.pp").status, 0);
}

#[test]
fn standard_input_goes_to_standard_output() {
    let sandbox = Sandbox::new(&[]);
    let fmt = |arguments: &[&str], text| {
        let ran = run(sandbox.command(PCL).arg("fmt").args(arguments), text);
        (ran.status, ran.stdout)
    };
    assert_eq!(fmt(&["-"], MESSY), (0, TIDY.into()));
    assert_eq!(fmt(&["-"], TIDY), (0, TIDY.into()));
    assert_eq!(fmt(&["-"], "a = ["), (1, String::new()));
    assert_eq!(fmt(&["--check", "-"], MESSY), (1, "<stdin>\n".into()));
    assert_eq!(fmt(&["-", "main.pp"], MESSY), (2, String::new()));
}

#[test]
fn a_bad_file_is_reported_and_left_alone_while_the_others_are_formatted() {
    let sandbox = Sandbox::new(&[("broken.pp", "a=[1\n"), ("main.pp", MESSY)]);
    sandbox.write("latin1.pp", b"a=\"\xe9\"\n");
    let ran = sandbox.pcl("fmt");
    assert!(ran.stderr.contains("broken.pp:1:3") && ran.stderr.contains("UTF-8"), "{ran:?}");
    assert_eq!(
        (ran.status, sandbox.read("broken.pp"), sandbox.read("main.pp")),
        (1, "a=[1\n".into(), TIDY.into())
    );
    assert_eq!(fs::read(sandbox.path("latin1.pp")).unwrap(), b"a=\"\xe9\"\n");
    let ran = sandbox.pcl("fmt missing.pp");
    assert!(ran.status == 2 && ran.stderr.contains("cannot read `missing.pp`"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept_and_a_tidy_file_is_not_touched() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let sandbox = Sandbox::new(&[("real.pp", MESSY), ("tidy.pp", TIDY)]);
    symlink("real.pp", sandbox.path("link.pp")).unwrap();
    fs::set_permissions(sandbox.path("real.pp"), fs::Permissions::from_mode(0o640)).unwrap();
    let metadata = |path| fs::symlink_metadata(sandbox.path(path)).unwrap();
    let tidy_inode = metadata("tidy.pp").ino();
    assert_eq!(sandbox.pcl("fmt").status, 0);
    assert_eq!(sandbox.read("real.pp"), TIDY);
    assert!(metadata("link.pp").is_symlink());
    assert_eq!(
        (metadata("real.pp").mode() & 0o777, metadata("tidy.pp").ino()),
        (0o640, tidy_inode)
    );
}

#[cfg(unix)]
#[test]
fn a_search_passes_over_pipes_and_a_diff_names_files_as_patch_needs_them() {
    let sandbox = Sandbox::new(&[("sub/my file.pp", MESSY)]);
    std::os::unix::fs::symlink("sub/my file.pp", sandbox.path("link.pp")).unwrap();
    assert_eq!(run(sandbox.command("mkfifo").arg("pipe.pp"), "").status, 0);
    let diff = sandbox.pcl("fmt --diff").stdout;
    assert!(diff.starts_with("--- sub/my file.pp\t\n+++ sub/my file.pp\t\n@@"), "{diff}");
    assert!(!diff.contains("link.pp"), "{diff}");
    assert_eq!(sandbox.pcl("check --syntax-only --recursive").status, 0);
}
