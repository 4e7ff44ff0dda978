//! The cache never changes an answer.

use std::fs::{self, File};
use std::path::PathBuf;

use pcl::schemas::Cache;

use super::{Machine, files_in, schema, settle};

const SCHEMA: &str = "store/t-1.0.0.json";

/// A machine that has cached a schema marked `one`, and the cache file.
fn warmed() -> (Machine, PathBuf) {
    warmed_with("one")
}

fn warmed_with(mark: &str) -> (Machine, PathBuf) {
    let machine = Machine::new();
    machine.write(SCHEMA, &schema("t", mark));
    settle();
    assert_eq!(machine.find(&[], "t").unwrap(), mark);
    let [file] = files_in(&machine.path("cache")).try_into().unwrap();
    (machine, file)
}

#[test]
fn a_warm_run_writes_nothing() {
    let (machine, file) = warmed();
    let written = file.metadata().unwrap().modified().unwrap();
    settle();
    assert_eq!(machine.find(&[], "t").unwrap(), "one");
    assert_eq!(file.metadata().unwrap().modified().unwrap(), written);
}

#[test]
fn a_schema_replaced_at_once_by_one_of_the_same_size_and_time_is_read_again() {
    let (machine, _) = warmed();
    let modified = machine.path(SCHEMA).metadata().unwrap().modified().unwrap();
    for number in 100..200 {
        let path = machine.write(SCHEMA, &schema("t", &number.to_string()));
        File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
        if number % 25 == 0 {
            settle();
        }
        assert_eq!(machine.find(&[], "t").unwrap(), number.to_string());
    }
    assert_eq!(files_in(&machine.path("cache")).len(), 1);
}

#[test]
fn a_damaged_or_foreign_cache_file_is_replaced() {
    let (machine, file) = warmed();
    let good = fs::read(&file).unwrap();
    let (_other_machine, of_another_file) = warmed_with("two");
    let mut corrupt = good.clone();
    *corrupt.last_mut().unwrap() ^= 1;
    let truncated = [0, 9, good.len() / 2, good.len() - 1].map(|end| good[..end].to_vec());
    let others = [corrupt, vec![0xff; 4096], vec![0; 4096], fs::read(of_another_file).unwrap()];
    for bytes in truncated.into_iter().chain(others) {
        fs::write(&file, bytes).unwrap();
        assert_eq!(machine.find(&[], "t").unwrap(), "one");
        assert_eq!(fs::read(&file).unwrap(), good);
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let (machine, file) = warmed();
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    assert_eq!(machine.find(&[], "t").unwrap(), "one");
    assert_eq!(files_in(&machine.path("cache")), [file], "no temporary file is left");
    fs::remove_dir_all(machine.path("cache")).unwrap();
    machine.write("cache", "a file where the folder should be");
    assert_eq!(machine.find(&[], "t").unwrap(), "one");
}

#[test]
fn the_oldest_files_make_way() {
    let (machine, file) = warmed();
    fs::remove_file(&file).unwrap();
    let huge = machine.write("cache/pcl-index-huge", "");
    File::create(&huge).unwrap().set_len(300 << 20).unwrap();
    settle();
    for number in 0..300 {
        machine.write(&format!("cache/pcl-index-{number}"), "");
    }
    settle();
    machine.find(&[], "t").unwrap();
    assert!(file.exists() && !huge.exists());
    assert_eq!(files_in(&machine.path("cache")).len(), 256);

    fs::remove_dir_all(machine.path("cache")).unwrap();
    File::create(machine.write("cache/pcl-index-huge", "")).unwrap().set_len(300 << 20).unwrap();
    settle();
    machine.find(&[], "t").unwrap();
    assert_eq!(files_in(&machine.path("cache")), [file]);
}

#[test]
fn clean_deletes_only_our_files() {
    let (machine, file) = warmed();
    let (size, theirs) = (file.metadata().unwrap().len(), machine.write("cache/notes.txt", "keep"));
    let removed = Cache::new(machine.path("cache")).clean().unwrap();
    assert_eq!((removed.files, removed.bytes), (1, size));
    assert_eq!(files_in(&machine.path("cache")), [theirs]);
    assert_eq!(Cache::new(machine.path("absent")).clean().unwrap().files, 0);
}
