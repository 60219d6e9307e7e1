//! Where questions wait for a clerk, and where a save is announced.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use hyper::StatusCode;
use tokio::sync::{oneshot, watch};

use super::reply::Reply;

const MOST_WAITING: usize = 64;
/// How long a question may wait and be worked on.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Question {
    pub name: String,
    pub params: Vec<(String, String)>,
    /// The answer is of this version or a later one.
    pub version: u64,
    pub reply: oneshot::Sender<Reply>,
}

pub enum Job {
    /// Read the files, as they are after this many saves.
    Read(u64),
    Answer(Question),
}

#[derive(Default)]
struct Work {
    saves: u64,
    waiting: VecDeque<Question>,
}

#[derive(Default)]
pub struct Desk {
    work: Mutex<Work>,
    has_work: Condvar,
    version: watch::Sender<u64>,
}

impl Desk {
    pub async fn ask(&self, name: &str, params: Vec<(String, String)>) -> Reply {
        let busy = |why| Reply::error(StatusCode::SERVICE_UNAVAILABLE, why);
        let (reply, replied) = oneshot::channel();
        let version = *self.version.borrow();
        if !self.admit(Question { name: name.into(), params, version, reply }) {
            return busy("too many questions are waiting: try again in a moment");
        }
        match tokio::time::timeout(PATIENCE, replied).await {
            Ok(Ok(reply)) => reply,
            Ok(Err(_)) => Reply::bug(),
            Err(_) => busy("this takes too long to work out"),
        }
    }

    fn admit(&self, question: Question) -> bool {
        let mut work = self.work.lock().unwrap();
        work.waiting.retain(|waiting| !waiting.reply.is_closed());
        let has_room = work.waiting.len() < MOST_WAITING;
        work.waiting.extend(has_room.then_some(question));
        self.has_work.notify_one();
        has_room
    }

    /// Waits for a job for a clerk who has read `read` saves. Only one who is up to date answers.
    pub fn next_job(&self, read: Option<u64>) -> Job {
        let mut work = self.work.lock().unwrap();
        while read == Some(work.saves) {
            match work.waiting.pop_front() {
                Some(question) if question.reply.is_closed() => {}
                Some(question) => return Job::Answer(question),
                None => work = self.has_work.wait(work).unwrap(),
            }
        }
        Job::Read(work.saves)
    }

    /// Has every clerk read the files again, and gives the number of this save.
    pub fn note_save(&self) -> u64 {
        let mut work = self.work.lock().unwrap();
        work.saves += 1;
        self.has_work.notify_all();
        work.saves
    }

    /// Tells the open pages to ask again.
    pub fn announce(&self) {
        self.version.send_modify(|version| *version += 1);
    }

    pub fn versions(&self) -> watch::Receiver<u64> {
        self.version.subscribe()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(name: &str) -> (Question, oneshot::Receiver<Reply>) {
        let (reply, replied) = oneshot::channel();
        (Question { name: name.into(), params: Vec::new(), version: 0, reply }, replied)
    }

    #[test]
    fn few_questions_wait_and_none_that_was_given_up() {
        let desk = Desk::default();
        let admitted = |name| {
            let (question, replied) = question(name);
            desk.admit(question).then_some(replied)
        };
        let first: Vec<_> = (0..=MOST_WAITING).map_while(|_| admitted("first")).collect();
        assert_eq!(first.len(), MOST_WAITING);
        drop(first);
        let (given_up, _kept) = (admitted("given up").unwrap(), admitted("kept").unwrap());
        drop(given_up);

        assert_eq!(desk.note_save(), 1);
        assert!(matches!(desk.next_job(Some(0)), Job::Read(1)));
        assert!(matches!(desk.next_job(Some(1)), Job::Answer(own) if own.name == "kept"));
    }
}
