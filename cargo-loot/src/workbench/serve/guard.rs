//! Which requests are answered. Any site that the user visits can send one to a port on loopback.

use hyper::header::{HOST, ORIGIN};
use hyper::{Method, Request, StatusCode};

use super::reply::Reply;

/// The longest path with its query.
const MOST_ADDRESS_BYTES: usize = 16 << 10;

/// The reply to a request that is not to be answered.
pub fn refusal<B>(request: &Request<B>) -> Option<Reply> {
    let address = request.uri();
    let (status, why) = if !names_this_machine(request) {
        (StatusCode::FORBIDDEN, "this server answers only to localhost, 127.0.0.1 and [::1]")
    } else if is_from_another_site(request) {
        (StatusCode::FORBIDDEN, "this server answers only its own page")
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        (StatusCode::METHOD_NOT_ALLOWED, "this server changes nothing: use GET")
    } else if address.path_and_query().is_some_and(|all| all.as_str().len() > MOST_ADDRESS_BYTES) {
        (StatusCode::URI_TOO_LONG, "this question is too long: ask about fewer items")
    } else {
        return None;
    };
    Some(Reply::error(status, why))
}

/// A site can point its own name at 127.0.0.1, and the browser would then let it read the answers.
/// Any port will do, since a tunnel may change it.
fn names_this_machine<B>(request: &Request<B>) -> bool {
    let is_local = |host: &str| {
        let is_port = |port: &str| port.parse::<u16>().is_ok();
        let name = host.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(host, |it| it.0);
        ["localhost", "127.0.0.1", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local))
    };
    let hosts: Vec<_> = request.headers().get_all(HOST).iter().collect();
    matches!(hosts[..], [host] if host.to_str().is_ok_and(is_local))
        && request.uri().authority().is_none_or(|named| is_local(named.as_str()))
}

/// Following a link to the page is the user's own doing, wherever the link was.
fn is_from_another_site<B>(request: &Request<B>) -> bool {
    let header = |name: &str| request.headers().get(name).map(|value| value.as_bytes());
    let opens_page = request.uri().path() == "/" && header("sec-fetch-dest") == Some(b"document");
    let is_this_page = |origin: &[u8]| origin.strip_prefix(b"http://") == header(HOST.as_str());
    header(ORIGIN.as_str()).is_some_and(|origin| !is_this_page(origin))
        || !opens_page && !matches!(header("sec-fetch-site"), None | Some(b"same-origin" | b"none"))
}
