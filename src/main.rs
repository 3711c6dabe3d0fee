fn main() -> std::process::ExitCode {
    minijudge::main()
}
