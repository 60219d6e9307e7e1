//! The libraries that this workspace has built, for tests that compile programs of their own.
//! Building them again for each program would take most of the suite's time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

struct Library {
    /// Such as `rand@0.8.5`.
    package: String,
    file: PathBuf,
}

/// Asks Cargo, which has nothing left to build if the tests were started with `--workspace`.
static BUILT: LazyLock<Vec<Library>> = LazyLock::new(|| {
    let output = Command::new(env!("CARGO"))
        .args(["test", "--workspace", "--test=suite", "--no-run", "--message-format=json"])
        .current_dir(root())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let library = |message: Value| {
        let kind = &message["target"]["kind"][0];
        let file = message["filenames"][0].as_str()?.into();
        let (name, id) = (message["target"]["name"].as_str()?, message["package_id"].as_str()?);
        let version = id.rsplit(['@', '#']).next()?;
        (kind == "lib" || kind == "proc-macro")
            .then(|| Library { package: format!("{name}@{version}"), file })
    };
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    messages.map(Result::unwrap).filter_map(library).collect()
});

/// The flags that give rustc some libraries. Each comes as the name that the program uses for it,
/// and the start of its own name and version, as in `("rand_08", "rand@0.8")`.
pub fn rustc_flags(dependencies: &[(&str, &str)]) -> Vec<String> {
    let folders = BTreeSet::from_iter(BUILT.iter().filter_map(|library| library.file.parent()));
    let search = folders.iter().map(|folder| format!("-Ldependency={}", folder.display()));
    let externs = dependencies.iter().map(|(name, package)| {
        let found = Vec::from_iter(BUILT.iter().filter(|it| it.package.starts_with(package)));
        let [library] = found[..] else { panic!("`{package}` is built {} times", found.len()) };
        format!("--extern={name}={}", library.file.display())
    });
    search.chain(externs).collect()
}
