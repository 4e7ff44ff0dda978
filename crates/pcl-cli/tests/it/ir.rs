//! `pcl ir`

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn each_program_gives_one_line_in_order_and_the_same_bytes_on_every_run() {
    let sandbox = Sandbox::new(&[
        ("good/main.pp", "resource logs \"acme:storage:Bucket\" {}"),
        ("bad/main.pp", "output n { value = missing }"),
    ]);
    let ran = sandbox.pcl("ir --lowered good bad");
    let documents = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let verdicts: Vec<_> =
        documents.map(|document| format!("{} {}", document["path"], document["verdict"])).collect();
    assert_eq!((ran.status, &*verdicts.join(", ")), (1, r#""good" "ok", "bad" "error""#));
    assert_eq!(ran, sandbox.pcl("ir --lowered good bad"));
    assert_eq!(sandbox.pcl("ir --lenient good bad").status, 0);
    assert_eq!(sandbox.pcl("ir good nowhere").status, 2);
}

#[test]
fn invokes_can_be_outputs() {
    let sandbox =
        Sandbox::new(&[("main.pp", "output n { value = invoke(\"acme:index:getZones\", {}) }")]);
    let has_promise = |arguments| sandbox.pcl(arguments).stdout.contains(r#"{"kind":"promise""#);
    assert!(has_promise("ir") && !has_promise("ir --prefer-output-invokes"));
}
