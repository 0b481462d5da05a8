fn main() -> std::process::ExitCode {
    callgauge::cli_main()
}
