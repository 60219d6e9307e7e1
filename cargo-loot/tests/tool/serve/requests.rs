//! Whom the server answers, and how much.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};

use serde_json::Value;

use super::client::Reply;
use super::{Server, chest, gem};
use crate::Folder;

fn small() -> (Folder, Server) {
    let folder = Folder::with(&[("chest.loot", &chest(4)), ("notes.md", "private")]);
    let server = folder.serve(".");
    (folder, server)
}

#[test]
fn the_page_runs_only_its_own_script() {
    let (_folder, server) = small();
    let nonce = |page: Reply| {
        assert_eq!(page.status, 200);
        assert!(page.headers.contains("content-security-policy: default-src 'none';"));
        assert!(page.headers.contains("frame-ancestors 'none'"));
        let (_, rest) = page.headers.split_once("script-src 'nonce-").unwrap();
        let (nonce, _) = rest.split_once("';").unwrap();
        assert_eq!(page.body.matches(&format!("<script nonce=\"{nonce}\">")).count(), 1);
        nonce.to_owned()
    };
    assert_ne!(nonce(server.get("/")), nonce(server.get("/")));
    let answer = server.get("/api/game");
    assert!(answer.headers.contains("application/json") && answer.headers.contains("nosniff"));
}

#[test]
fn only_this_machines_names_are_answered() {
    let (_folder, server) = small();
    let status = |head: &str| Reply::read(server.send(head)).status;
    for host in ["localhost", "LocalHost:80", "127.0.0.1:9", "[::1]", "[::1]:7878"] {
        assert_eq!(status(&format!("GET /api/game HTTP/1.1\r\nHost: {host}")), 200, "{host}");
    }
    for host in ["game.test", "localhost.game.test", "localhost:1@game.test", "0.0.0.0", ""] {
        for path in ["/", "/api/game"] {
            assert_eq!(status(&format!("GET {path} HTTP/1.1\r\nHost: {host}")), 403, "{host}");
        }
    }
    assert_eq!(status("GET / HTTP/1.0"), 403);
    assert_eq!(status("GET / HTTP/1.1\r\nHost: localhost\r\nHost: game.test"), 403);
    assert_eq!(status("GET http://game.test/ HTTP/1.1\r\nHost: localhost"), 403);
}

#[test]
fn another_site_may_link_to_the_page_and_no_more() {
    let (_folder, server) = small();
    let link = "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document";
    for (path, headers, status) in [
        ("/api/game", "Origin: http://localhost:1\r\nSec-Fetch-Site: same-origin", 200),
        ("/api/game", "Origin: http://game.test", 403),
        ("/api/game", "Origin: http://localhost:2", 403),
        ("/api/game", "Origin: null", 403),
        ("/api/game", "Sec-Fetch-Site: same-site", 403),
        ("/api/game", link, 403),
        ("/", link, 200),
        ("/", "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: iframe", 403),
    ] {
        let head = format!("GET {path} HTTP/1.1\r\nHost: localhost:1\r\n{headers}");
        assert_eq!(Reply::read(server.send(&head)).status, status, "{head}");
    }
}

#[test]
fn no_file_is_served() {
    let (_folder, server) = small();
    for path in ["/chest.loot", "/notes.md", "/api/../notes.md", "/api/notes.md", "//notes.md"] {
        let reply = server.get(path);
        assert!((400..500).contains(&reply.status), "{path}");
        assert!(serde_json::from_str::<Value>(&reply.body).unwrap()["error"].is_string());
    }
}

#[test]
fn requests_that_are_large_idle_or_broken_do_not_stop_it() {
    let (_folder, server) = small();
    let idle: Vec<_> = (0..20).map(|_| server.connect()).collect();
    (&idle[0]).write_all(b"GET / HT").unwrap();
    let _waiting =
        server.send_get(&format!("/api/changes?version={}", server.ask("game")["version"]));

    assert_eq!(server.get(&format!("/api/item?item={}", "x".repeat(20_000))).status, 414);
    let status = |head: &str| Reply::read(server.send(head)).status;
    assert_eq!(status(&format!("GET / HTTP/1.1{}", "\r\nHost: localhost".repeat(200))), 431);
    assert_eq!(status("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999999"), 405);
    assert_eq!(status("not a request"), 400);
    assert_eq!(server.get("/api/table?table=%ff%00&arg=%").status / 100, 4);
    assert_eq!(gem(&server), "1/4");
}

#[test]
fn a_slow_question_holds_up_no_other() {
    let row = |at| format!("Gem{at}: ({at}{})", if at > 8 { " + luck" } else { "" });
    let gems: Vec<_> = (1..=300).map(row).collect();
    let hoard = format!(
        "struct Hoard(luck: u8) {{ Gems[8 unique] => Gems(luck) }} enum Gems(luck: u8) {{ {} }}",
        gems.join(", ")
    );
    let folder = Folder::with(&[("chest.loot", &chest(4)), ("hoard.loot", &hoard)]);
    let server = folder.serve(".");
    let slow = server.send_get("/api/sweep?table=Hoard&param=luck&plot=chance&arg=luck%3D200");
    for _ in 0..3 {
        assert_eq!(gem(&server), "1/4");
    }
    slow.set_nonblocking(true).unwrap();
    assert!(slow.peek(&mut [0]).is_err(), "it is answered: {}", Reply::read(slow).body);
}

#[test]
fn arguments_are_those_of_the_command_line() {
    let folder = Folder::with(&[("t.loot", "enum Chest(luck: u8) { Gem: 1, Coin: (1 + luck) }")]);
    assert_eq!(gem(&folder.serve("t.loot --arg luck=5")), "1/7");
}

#[test]
fn misuse_is_told_before_any_address() {
    let folder = Folder::with(&[("chest.loot", &chest(4))]);
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    for (words, expected) in [
        (format!("serve chest.loot --port {port}"), format!("port {port} is taken: ")),
        ("serve absent.loot --port 0".into(), "cannot read absent.loot".into()),
    ] {
        let ran = folder.run(&words);
        assert_eq!((ran.status, &*ran.out), (2, ""));
        assert!(ran.err.contains(&expected), "{}", ran.err);
    }
}
