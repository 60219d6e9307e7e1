//! Answers questions on blocking threads, from the latest reading of the game.

use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use tokio::sync::{Semaphore, watch};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::reply::Reply;
use crate::workbench::api::{Answers, Refusal};

/// While one works on a slow question, the other answers the rest.
const WORKERS: usize = 2;
const MOST_WAITING: usize = 64;
/// How long a question may wait and be worked on.
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_POLL: Duration = Duration::from_secs(20);

pub struct Questions {
    /// The answers, and their version. Open pages ask again when that moves.
    latest: watch::Sender<(Arc<Answers>, u64)>,
    workers: Workers,
    /// For `marks`, which may rightly take long, and is worked out only once.
    comparers: Workers,
}

impl Questions {
    pub fn new(answers: Answers) -> Self {
        let (workers, comparers) = Default::default();
        Self { latest: watch::Sender::new((answers.into(), 0)), workers, comparers }
    }

    pub fn answers(&self) -> Arc<Answers> {
        Arc::clone(&self.latest.borrow().0)
    }

    /// Questions that are under way finish with the earlier answers.
    pub fn replace(&self, answers: Answers, is_news: bool) {
        self.latest.send_modify(|latest| *latest = (answers.into(), latest.1 + u64::from(is_news)));
    }

    /// The version, as soon as it is another than `seen` or else after [`LONGEST_POLL`].
    pub async fn next_version(&self, seen: Option<u64>) -> u64 {
        let mut latest = self.latest.subscribe();
        _ = timeout(LONGEST_POLL, latest.wait_for(|&(_, version)| Some(version) != seen)).await;
        self.latest.borrow().1
    }

    pub async fn ask(&self, name: String, params: Vec<(String, String)>) -> Reply {
        let (latest, is_marks) = (self.latest.subscribe(), name == "marks");
        let answer = move || {
            let (answers, version) = latest.borrow().clone();
            match answers.ask(&name, &params) {
                Ok(mut answer) => {
                    if name == "game" {
                        answer["version"] = version.into();
                    }
                    Reply::answer(&answer)
                }
                Err(Refusal::Unknown(why)) => Reply::error(StatusCode::NOT_FOUND, &why),
                Err(Refusal::Unfit(why)) => Reply::error(StatusCode::BAD_REQUEST, &why),
            }
        };
        if is_marks {
            return self.comparers.run(answer).await;
        }
        let reply = timeout(PATIENCE, self.workers.run(answer)).await;
        reply.unwrap_or_else(|_| Reply::busy("this takes too long to work out"))
    }
}

/// Bounds the work that runs and the work that waits.
struct Workers {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Default for Workers {
    fn default() -> Self {
        Self { running: Semaphore::new(WORKERS).into(), waiting: Semaphore::new(MOST_WAITING) }
    }
}

impl Workers {
    /// Work that is given up while it waits is never started.
    async fn run(&self, work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
        let Ok(place_in_line) = self.waiting.try_acquire() else {
            return Reply::busy("too many questions are waiting: try again in a moment");
        };
        let worker = Arc::clone(&self.running).acquire_owned().await;
        drop(place_in_line);
        // The work holds the permit, as it goes on even if its caller leaves.
        let reply = spawn_blocking(move || {
            let _worker = worker;
            work()
        });
        reply.await.unwrap_or_else(|_| Reply::bug())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::task::{Context, Waker};

    use super::*;

    #[test]
    fn few_questions_wait_and_none_that_was_given_up_is_started() {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let workers = Workers::default();
        let ask = || {
            Box::pin(workers.run(|| Reply::answer(&STARTED.fetch_add(1, Ordering::SeqCst).into())))
        };
        let status = |reply: Reply| reply.into_response().unwrap().status();

        let busy = workers.running.try_acquire_many(WORKERS as u32).unwrap();
        let mut waiting: Vec<_> = (0..MOST_WAITING).map(|_| ask()).collect();
        for question in &mut waiting {
            let reply = question.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            assert!(reply.is_pending());
        }
        assert_eq!(status(runtime.block_on(ask())), StatusCode::SERVICE_UNAVAILABLE);

        drop((waiting, busy));
        assert_eq!(status(runtime.block_on(ask())), StatusCode::OK);
        assert_eq!(STARTED.load(Ordering::SeqCst), 1);

        let panicked = runtime.block_on(workers.run(|| panic!("a bug")));
        assert_eq!(status(panicked), StatusCode::INTERNAL_SERVER_ERROR);
        assert_eq!(workers.running.available_permits(), WORKERS);
    }
}
