//! Serves the page and its function to a browser on this machine, one request to a connection.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use fogbench_games::{Error, Result};
use fogbench_web::REQUEST_BYTES;

/// The connections that are served at once. A browser opens six, and leaves some idle.
const THREADS: usize = 16;
/// The most bytes before a request's body. Other programs' cookies for 127.0.0.1 count too.
const HEAD_BYTES: usize = 64 << 10;
/// The time in which a whole request must arrive.
const PATIENCE: Duration = Duration::from_secs(5);
/// No other site may frame the page or embed its files. The page itself has the rest of the policy.
const HEADERS: &str = "Cache-Control: no-cache\r\n\
    Connection: close\r\n\
    Content-Security-Policy: frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";
const TYPES: [(&str, &str); 6] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".png", "image/png"),
    (".webmanifest", "application/manifest+json"),
];

pub(crate) struct WebServer {
    listener: TcpListener,
    port: u16,
}

struct Response {
    status: &'static str,
    content_type: &'static str,
    body: Vec<u8>,
}

impl Response {
    fn ok(content_type: &'static str, body: Vec<u8>) -> Self {
        Self {
            status: "200 OK",
            content_type,
            body,
        }
    }

    fn refusal(status: &'static str, why: impl Into<String>) -> Self {
        Self {
            status,
            content_type: "text/plain; charset=utf-8",
            body: why.into().into_bytes(),
        }
    }
}

impl WebServer {
    pub fn bind(port: u16) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| {
            Error::new(format!(
                "cannot listen on 127.0.0.1:{port}: {error}; if the page is served there already, \
                 open it, or else give another --port"
            ))
        })?;
        Ok(Self { listener, port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn serve(&self) {
        thread::scope(|scope| {
            for _ in 0..THREADS {
                // A browser that has hung up needs no reply.
                scope.spawn(|| {
                    self.listener
                        .incoming()
                        .flatten()
                        .for_each(|it| drop(self.converse(it)))
                });
            }
        });
    }

    fn converse(&self, stream: TcpStream) -> io::Result<()> {
        let mut client = Client {
            stream,
            deadline: Instant::now() + PATIENCE,
        };
        let Response {
            status,
            content_type,
            body,
        } = self.respond(&mut client)?;
        let length = body.len();
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n{HEADERS}\r\n"
        );
        client.stream.set_write_timeout(Some(PATIENCE))?;
        client
            .stream
            .write_all(&[head.as_bytes(), &body].concat())?;
        // To close with a refused request unread would reset the connection, and lose the reason.
        client.stream.shutdown(Shutdown::Write)?;
        io::copy(&mut client, &mut io::sink()).map(drop)
    }

    fn respond(&self, client: &mut Client) -> io::Result<Response> {
        let (mut head, mut filled) = (vec![0; HEAD_BYTES], 0);
        loop {
            match client.read(&mut head[filled..])? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                read => filled += read,
            }
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&head[..filled]) {
                Ok(httparse::Status::Complete(end)) => {
                    return self.route(&request, head[end..filled].chain(client));
                }
                Ok(httparse::Status::Partial) if filled < HEAD_BYTES => {}
                _ => {
                    return Ok(Response::refusal(
                        "400 Bad Request",
                        "the request's head is too long, or not HTTP",
                    ));
                }
            }
        }
    }

    fn route(
        &self,
        request: &httparse::Request<'_, '_>,
        mut rest: impl Read,
    ) -> io::Result<Response> {
        let header = |name: &str| {
            let found = request
                .headers
                .iter()
                .find(|it| it.name.eq_ignore_ascii_case(name));
            found.map(|it| String::from_utf8_lossy(it.value))
        };
        // Another name for this address may be a stranger's, whose scripts could then read replies.
        let host = header("Host").unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((&host, "80"));
        let is_own = ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string();
        if !is_own || header("Origin").is_some_and(|origin| origin != format!("http://{host}")) {
            let why = format!("only the page at {} may ask", self.address());
            return Ok(Response::refusal("403 Forbidden", why));
        }
        let path = request
            .path
            .unwrap_or_default()
            .split('?')
            .next()
            .unwrap_or_default();
        let length = header("Content-Length").and_then(|length| length.parse().ok());
        Ok(match (request.method.unwrap_or_default(), path, length) {
            ("POST", "/ask", Some(length @ ..=REQUEST_BYTES)) => {
                let mut body = vec![0; length];
                rest.read_exact(&mut body)?;
                Response::ok("application/json", fogbench_web::answer(&body).into_bytes())
            }
            ("POST", "/ask", _) => {
                let why = format!("give a Content-Length of at most {REQUEST_BYTES}");
                Response::refusal("413 Content Too Large", why)
            }
            ("GET", "/", _) => file("/index.html"),
            ("GET", path, _) => file(path),
            _ => Response::refusal("405 Method Not Allowed", "use GET, or POST to /ask"),
        })
    }
}

fn file(path: &str) -> Response {
    let content_type = TYPES.iter().find(|(ending, _)| path.ends_with(ending));
    match content_type.zip(path.strip_prefix('/').and_then(fogbench_web::file)) {
        Some(((_, content_type), body)) => Response::ok(content_type, body.to_vec()),
        None => Response::refusal("404 Not Found", "there is no such file; the page is at /"),
    }
}

/// A connection that cannot be read past its deadline, however slowly the bytes come.
struct Client {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Client {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A time-out of zero is an error, as it should be here.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
