//! `fogbench web` serves the page, and only to the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use crate::common::{Scratch, snapshot};

struct Server {
    process: Child,
    port: u16,
}

impl Server {
    fn start(scratch: &Scratch) -> Self {
        let mut command = scratch.command("web --port 0 --no-open");
        let (mut process, mut line) = (
            command.stdout(Stdio::piped()).spawn().unwrap(),
            String::new(),
        );
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let port = line
            .strip_prefix("The page is at http://127.0.0.1:")
            .unwrap();
        let port = port.trim_end().trim_end_matches('/').parse().unwrap();
        Self { process, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// The head and the body of the response. In `head`, PORT stands for the port.
    fn request(&self, head: &str, body: &str) -> (String, Vec<u8>) {
        let head = head
            .replace("PORT", &self.port.to_string())
            .replace('\n', "\r\n");
        let (mut stream, mut response) = (self.connect(), Vec::new());
        write!(stream, "{head}\r\n\r\n{body}").unwrap();
        stream.read_to_end(&mut response).unwrap();
        let end = response
            .windows(4)
            .position(|it| it == b"\r\n\r\n")
            .unwrap();
        let body = response.split_off(end + 4);
        (String::from_utf8(response).unwrap(), body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let server = Server::start(&Scratch::new());
    let files = snapshot(&Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page"));
    assert!(files.len() > 30);
    for (path, content) in files {
        let path = path
            .to_str()
            .unwrap()
            .replace('\\', "/")
            .replace("index.html", "?from=a-friend");
        let (head, body) =
            server.request(&format!("GET /{path} HTTP/1.1\nHost: localhost:PORT"), "");
        assert!(body == content, "list {path} in web/src/files.rs\n{head}");
        assert!(head.contains("frame-ancestors 'none'") && !head.contains("Access-Control"));
    }
}

#[test]
fn other_hosts_origins_and_large_requests_are_refused() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let _idle = [server.connect(), server.connect()];
    let (post, own) = (
        "POST /ask HTTP/1.1\nContent-Length: 11",
        "Host: 127.0.0.1:PORT",
    );
    let menu = "{\"menu\":{}}";
    for (head, status) in [
        (format!("{post}\nHost: stranger.example:PORT"), 403),
        (
            format!("{post}\nHost: 127.0.0.1.stranger.example:PORT"),
            403,
        ),
        (format!("{post}\nHost: 127.0.0.1"), 403),
        (post.to_owned(), 403),
        (
            "GET / HTTP/1.1\nHost: stranger.example:PORT".to_owned(),
            403,
        ),
        (
            format!("{post}\n{own}\nOrigin: http://stranger.example"),
            403,
        ),
        (format!("{post}\n{own}\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{post}\n{own}\nOrigin: null"), 403),
        (format!("{post}000000000\n{own}"), 413),
        (
            format!("POST /ask HTTP/1.1\n{own}\nTransfer-Encoding: chunked"),
            413,
        ),
        (
            format!("{post}\n{own}\nCookie: {}", "x".repeat(100_000)),
            400,
        ),
        ("no http".to_owned(), 400),
        (format!("GET /../Cargo.toml HTTP/1.1\n{own}"), 404),
        (format!("OPTIONS /ask HTTP/1.1\n{own}"), 405),
        (format!("{post}\n{own}\nOrigin: http://127.0.0.1:PORT"), 200),
    ] {
        let (told, body) = server.request(&head, menu);
        assert!(
            told.starts_with(&format!("HTTP/1.1 {status} ")),
            "{head:.200}\n{told}"
        );
        assert_eq!(body.starts_with(b"{\"ok\":["), status == 200);
    }
    scratch.refused(
        &format!("web --no-open --port {}", server.port),
        "another --port",
    );
}

/// The kernel lists each listening socket with its address, in hexadecimal.
#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_alone() {
    let server = Server::start(&Scratch::new());
    let (sockets, port) = (
        std::fs::read_to_string("/proc/net/tcp").unwrap(),
        server.port,
    );
    assert!(sockets.contains(&format!(" 0100007F:{port:04X} 00000000:0000 0A")));
}
