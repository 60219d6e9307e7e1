//! How soon the workbench answers, and the size of its report.
//! `cargo bench -p cargo-loot --bench workbench -- GAME` takes the whole path of a game's file or
//! folder. Without one it makes up a game.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/tool/serve/client.rs"]
mod client;
#[path = "../../benches/games/mod.rs"]
mod games;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use client::Server;
use serde_json::Value;

const RUNS: usize = 5;
/// More rows than the overview shows at once.
const FIRST_ROWS: usize = 50;

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let named = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let game = named.map(PathBuf::from).unwrap_or_else(|| {
        let path = scratch.path().join("game.json");
        std::fs::write(&path, games::Game::deep(1200, 45).json(&[])).unwrap();
        path
    });

    let usable = median(|| timed(|| usable_page(&game)).0);
    println!("From the start to a usable page: {usable:.0} ms (target 1,000)");
    open_tables(&game);
    if game.is_file() {
        save(&game, scratch.path());
    }
    let report = scratch.path().join("report.html");
    let (time, status) = timed(|| tool("report", &game).arg("--output").arg(&report).status());
    assert!(status.unwrap().success());
    let size = report.metadata().unwrap().len() as f64 / 1e6;
    println!("The report: {size:.2} MB (target 5), written in {:.1} s", time / 1e3);
}

fn tool(command: &str, game: &Path) -> Command {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-loot"));
    tool.arg(command).arg(game);
    tool
}

/// The job's time in milliseconds, and its result.
fn timed<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = job();
    (start.elapsed().as_secs_f64() * 1e3, result)
}

fn median(mut time: impl FnMut() -> f64) -> f64 {
    let mut times = [(); RUNS].map(|()| time());
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn query<'a>(name: &str, values: impl IntoIterator<Item = &'a str>) -> String {
    let pairs = values.into_iter().map(|value| (name, value));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

fn each<'a>(list: &'a Value, field: &'a str) -> impl Iterator<Item = &'a str> {
    list.as_array().unwrap().iter().map(move |own| own[field].as_str().unwrap())
}

/// Starts a server, and asks what a browser does to draw the overview.
fn usable_page(game: &Path) -> (Server, Value) {
    let server = Server::start(tool("serve", game));
    assert_eq!(server.get("/").status, 200);
    let overview = overview(&server);
    (server, overview)
}

fn overview(server: &Server) -> Value {
    let game = server.ask("game");
    let tables = game["tables"].as_array().unwrap().iter();
    let roots = tables.filter(|own| own["is_root"] == true).map(|own| own["id"].as_str().unwrap());
    for id in roots.take(FIRST_ROWS) {
        server.ask(&format!("summary?{}", query("table", [id])));
    }
    game
}

fn open_tables(game: &Path) {
    let open = |server: &Server, id: &str| {
        let (time, reply) = timed(|| server.get(&format!("/api/table?{}", query("table", [id]))));
        assert_eq!(reply.status, 200, "{id}: {}", reply.body);
        time
    };
    let (server, overview) = usable_page(game);
    let mut times: Vec<_> =
        each(&overview["tables"], "id").map(|id| (open(&server, id), id)).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (count, middle, most) = (times.len(), times[times.len() / 2].0, times[0].0);
    println!("Each of {count} tables in turn: {middle:.0} ms at the median, {most:.0} ms at most");

    // A fresh server has no figure of the tables below to reuse.
    let fresh = || {
        let server = Server::start(tool("serve", game));
        server.ask("game");
        server
    };
    for (_, id) in times.iter().take(3) {
        let time = median(|| open(&fresh(), id));
        println!("`{id}` as a server's first table: {time:.0} ms (target 200)");
    }
    let items = overview["items"].as_array().unwrap();
    let item = items.iter().max_by_key(|item| item["tables"].as_u64()).unwrap();
    let name = item["name"].as_str().unwrap();
    let time = median(|| {
        let server = fresh();
        timed(|| server.ask(&format!("item?{}", query("item", [name])))).0
    });
    println!("The {} sources of `{name}` as its first question: {time:.0} ms", item["tables"]);
}

fn save(game: &Path, scratch: &Path) {
    let copy = scratch.join("saved").with_extension(game.extension().unwrap_or_default());
    let mut bytes = std::fs::read(game).unwrap();
    std::fs::write(&copy, &bytes).unwrap();
    let (server, mut shown) = usable_page(&copy);
    let time = median(|| {
        bytes.push(b'\n');
        let (time, next) = timed(|| {
            std::fs::write(&copy, &bytes).unwrap();
            server.ask(&format!("changes?version={}", shown["version"]));
            overview(&server)
        });
        shown = next;
        time
    });
    println!("From a save to the overview: {time:.0} ms (target 1,000)");
}
