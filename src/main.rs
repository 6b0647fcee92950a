fn main() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return lifeboat::cli::main();
    #[cfg(target_arch = "wasm32")]
    std::process::ExitCode::FAILURE
}
