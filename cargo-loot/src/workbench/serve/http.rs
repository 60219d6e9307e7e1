//! Connections and routes. This thread works out no figure, so it is never too busy to reply.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::guard;
use super::questions::Questions;
use super::reply::Reply;
use crate::game::STACK_BYTES;

/// Further ones wait to be accepted. macOS lets a process open 256 files.
const MOST_CONNECTIONS: usize = 128;
/// A browser sends along the cookies of everything else on `localhost`.
const MOST_HEADER_BYTES: usize = 64 << 10;
/// How long a connection may go without a whole request.
const LONGEST_IDLE: Duration = Duration::from_secs(10);

/// Answers until the process ends.
pub fn listen(listener: TcpListener, questions: Arc<Questions>) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        while let Ok(permit) = connections.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // The caller has left, or the process is short of files for a moment.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            _ = stream.set_nodelay(true);
            let questions = questions.clone();
            tokio::spawn(async move {
                let service = service_fn(|request| async {
                    route(request, &questions).await.into_response()
                });
                // An error ends this connection alone.
                _ = http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(LONGEST_IDLE)
                    .max_buf_size(MOST_HEADER_BYTES)
                    .serve_connection(TokioIo::new(stream), service)
                    .await;
                drop(permit);
            });
        }
        Ok(())
    })
}

async fn route(request: Request<Incoming>, questions: &Questions) -> Reply {
    if let Some(refusal) = guard::refusal(&request) {
        return refusal;
    }
    let (path, query) = (request.uri().path(), request.uri().query().unwrap_or_default());
    let params: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    match path.strip_prefix("/api/") {
        Some("changes") => changes(&params, questions).await,
        Some(name) => questions.ask(name.into(), params).await,
        None if path == "/" => Reply::page(),
        None => Reply::error(StatusCode::NOT_FOUND, "there is nothing here: the page is at `/`"),
    }
}

async fn changes(params: &[(String, String)], questions: &Questions) -> Reply {
    let seen = params.iter().find(|(name, _)| name == "version");
    let seen = seen.and_then(|(_, version)| version.parse().ok());
    Reply::answer(&json!({ "version": questions.next_version(seen).await }))
}
