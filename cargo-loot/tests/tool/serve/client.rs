//! A running `cargo loot serve`, and plain HTTP to it. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Server {
    child: Child,
    pub port: u16,
}

pub struct Reply {
    pub status: u16,
    pub headers: String,
    pub body: String,
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let child = command.args(["--port", "0", "--quiet"]).stdout(Stdio::piped()).spawn();
        let (mut server, mut line) = (Self { child: child.unwrap(), port: 0 }, String::new());
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|it| it.strip_suffix("/\n"));
        server.port = port.expect("the first line is the address").parse().unwrap();
        server
    }

    /// The most memory that it has held, in bytes. Only Linux tells.
    #[allow(dead_code, reason = "only the benchmark asks")]
    pub fn peak_memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// Sends a request line and headers.
    pub fn send(&self, head: &str) -> TcpStream {
        let mut stream = self.connect();
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    pub fn send_get(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}", self.port))
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.send_get(path))
    }

    #[track_caller]
    pub fn ask(&self, question: &str) -> Value {
        let reply = self.get(&format!("/api/{question}"));
        assert_eq!(reply.status, 200, "{question}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A server that refuses to read on may reset the connection after its reply.
        _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (headers, body) = text.split_once("\r\n\r\n").expect("a reply");
        Self { status: headers[9..12].parse().unwrap(), headers: headers.into(), body: body.into() }
    }
}
