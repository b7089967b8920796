//! Lays out the bots' helper as a typed package, which the wheel takes in.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    const HELPER: &str = "../../bots/python/fogbot.py";
    println!("cargo::rerun-if-changed={HELPER}");
    let package = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("fogbot");
    fs::create_dir_all(&package)?;
    fs::copy(HELPER, package.join("__init__.py"))?;
    fs::write(package.join("py.typed"), "")
}
