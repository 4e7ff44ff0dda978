//! The `pcl` command.

fn main() -> std::process::ExitCode {
    pcl_cli::run()
}
