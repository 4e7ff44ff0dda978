//! Starting, ending, and the calls that need no program.

use pcl_host::proto::language::*;
use tonic::Code;

use crate::mock::Session;
use crate::sandbox::Sandbox;

#[tokio::test]
async fn says_what_it_is() {
    let (session, project) = (Session::start().await, Sandbox::project(""));
    session.call(HANDSHAKE, HandshakeRequest { engine_address: session.address.clone() }).await;
    assert_eq!(session.call(GET_PLUGIN_INFO, ()).await.version, env!("CARGO_PKG_VERSION"));
    let about = session.call(ABOUT, ProgramRequest { info: project.info() }).await;
    assert!(about.executable.contains("pulumi-language-pcl"));
    let install =
        session.host.stream(INSTALL_DEPENDENCIES, InstallRequest { info: project.info() });
    assert_eq!(install.await.unwrap().message().await.unwrap(), None);
}

#[tokio::test]
async fn bad_program_info_is_an_error_status() {
    let (session, project) = (Session::start().await, Sandbox::project(""));
    let good = project.info().unwrap();
    let entry =
        |entry_point: &str| Some(ProgramInfo { entry_point: entry_point.into(), ..good.clone() });
    let cases = [
        (None, "no program info"),
        (
            Some(ProgramInfo { root_directory: "app".into(), ..good.clone() }),
            "root directory `app`",
        ),
        (
            Some(ProgramInfo { program_directory: String::new(), ..good.clone() }),
            "program directory",
        ),
        (entry(""), "entry point"),
        (entry(".."), "entry point"),
        (entry("a/main.pp"), "entry point"),
        (entry("/main.pp"), "entry point"),
    ];
    for (info, cause) in cases {
        let run = RunRequest { info: info.clone(), ..session.run_request(&project) };
        for status in [
            session.refusal(RUN, run).await,
            session.refusal(GET_REQUIRED_PACKAGES, ProgramRequest { info: info.clone() }).await,
            session.refusal(TEMPLATE, ProgramRequest { info: info.clone() }).await,
            session.refusal(RUNTIME_OPTIONS_PROMPTS, ProgramRequest { info }).await,
        ] {
            assert_eq!(status.code(), Code::InvalidArgument);
            assert!(status.message().contains(cause), "{status}");
        }
    }
    session.call(TEMPLATE, ProgramRequest { info: entry("main.pp") }).await;
}

#[tokio::test]
async fn cancel_fails_the_run_and_ends_the_host() {
    let mut session = Session::start().await;
    let project = Sandbox::project(r#"resource endless "acme:index:Box" {}"#);
    let cancel = async {
        session.engine.stuck.notified().await;
        session.call(CANCEL, ()).await;
    };
    let (response, ()) = tokio::join!(session.run(&project), cancel);
    assert_eq!(response.error, "the run was cancelled");
    assert!(!session.record().finished);
    assert!(session.ends_cleanly().await);
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_fails_the_run_and_ends_the_host() {
    for signal in ["INT", "TERM"] {
        let mut session = Session::start().await;
        let project = Sandbox::project(r#"resource endless "acme:index:Box" {}"#);
        let interrupt = async {
            session.engine.stuck.notified().await;
            crate::real_cli::send_signal(signal, session.process.id().unwrap());
        };
        let (response, ()) = tokio::join!(session.run(&project), interrupt);
        assert_eq!(response.error, "the run was cancelled");
        assert!(session.ends_cleanly().await);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn the_command_of_a_hook_ends_with_the_host() {
    let program = r#"hook resource wait { command = ["sh", "-c", "exec sleep 600 > pipe"] }
resource a "acme:index:Box" {
  options { hooks = { afterCreate = [wait] } }
}
"#;
    let (session, project) = (Session::start().await, Sandbox::project(program));
    let pipe = project.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let cancel = async {
        // Opening the pipe waits until the command runs, and reading it until the command ends.
        let pipe =
            tokio::task::spawn_blocking(|| std::fs::File::open(pipe)).await.unwrap().unwrap();
        session.call(CANCEL, ()).await;
        let ended = tokio::task::spawn_blocking(|| std::io::read_to_string(pipe));
        tokio::time::timeout(std::time::Duration::from_secs(60), ended).await.is_ok()
    };
    assert!(tokio::join!(session.run(&project), cancel).1, "the command still runs");
}

#[tokio::test]
async fn the_host_ends_with_the_engine() {
    let mut session = Session::start().await;
    session.run(&Sandbox::project("")).await;
    session.engine_task.abort();
    assert!(session.ends_cleanly().await);
}
