//! What is sent back, and the headers that confine it.

use std::hash::{BuildHasher, RandomState};

use hyper::header::{
    ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use hyper::{Response, StatusCode};
use serde_json::{Value, json};

use crate::workbench::page;

/// Nothing is loaded, framed or sent anywhere.
const CLOSED: &str =
    "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// All that can be said of a panic.
pub const BUG: &str = "`cargo loot` has a bug: the terminal that runs it tells more";

pub struct Reply {
    status: StatusCode,
    content_type: &'static str,
    policy: String,
    body: String,
}

impl Reply {
    /// The page, in which only its own script may run.
    pub fn page() -> Self {
        // The system's generator keys each `RandomState`.
        let word = || RandomState::new().hash_one(());
        let nonce = format!("{:016x}{:016x}", word(), word());
        Self {
            status: StatusCode::OK,
            content_type: "text/html; charset=utf-8",
            policy: format!(
                "{CLOSED}; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'"
            ),
            body: page::html(None).replacen("<script>", &format!("<script nonce=\"{nonce}\">"), 1),
        }
    }

    pub fn answer(answer: &Value) -> Self {
        let (policy, body) = (CLOSED.into(), answer.to_string());
        Self { status: StatusCode::OK, content_type: "application/json", policy, body }
    }

    pub fn error(status: StatusCode, words: &str) -> Self {
        Self { status, ..Self::answer(&json!({ "error": words })) }
    }

    pub fn busy(words: &str) -> Self {
        Self::error(StatusCode::SERVICE_UNAVAILABLE, words)
    }

    pub fn bug() -> Self {
        Self::error(StatusCode::INTERNAL_SERVER_ERROR, BUG)
    }

    pub fn into_response(self) -> hyper::http::Result<Response<String>> {
        Response::builder()
            .status(self.status)
            .header(CONTENT_TYPE, self.content_type)
            .header(CONTENT_SECURITY_POLICY, self.policy)
            .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header("cross-origin-resource-policy", "same-origin")
            .header(REFERRER_POLICY, "no-referrer")
            .header(CACHE_CONTROL, "no-store")
            .header(ALLOW, "GET, HEAD")
            .body(self.body)
    }
}
