//! The values that a definition is made of.

use std::borrow::Cow;

use crate::limits;

/// A value as JSON has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Bool(bool),
    /// In decimal digits.
    Number(String),
    Text(String),
    List(Vec<Node>),
    Object(Object),
    /// A value that cannot be used, and why. It is reported when the tables are built.
    Fault(String),
}

impl Node {
    pub(super) fn text(text: impl AsRef<str>) -> Self {
        Self::Text(text.as_ref().into())
    }

    pub(super) fn texts(texts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::List(texts.into_iter().map(Self::text).collect())
    }

    /// A fault in place of what is nested so deep that a walk over it could overflow the stack.
    pub(super) fn within_depth(self) -> Self {
        if self.levels() > limits::JSON_LEVELS { Self::Fault(limits::too_deep()) } else { self }
    }

    fn levels(&self) -> usize {
        let inner = match self {
            Self::List(elements) => elements.iter().map(Self::levels).max(),
            Self::Object(object) => object.0.iter().map(|(_, value)| value.levels()).max(),
            _ => return 0,
        };
        1 + inner.unwrap_or(0)
    }
}

/// Keys and their values, in the order given.
#[derive(Clone, Debug, Default, Eq)]
pub struct Object(pub(crate) Vec<(Cow<'static, str>, Node)>);

/// The order of the keys means nothing, and some formats do not keep it.
impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|member| other.0.contains(member))
    }
}

impl Object {
    /// Sets a key, in place of any value that it had.
    pub(super) fn with(mut self, key: &'static str, value: Node) -> Self {
        *self.value_or(key, Node::Bool(false)) = value;
        self
    }

    /// Adds to the list under a key.
    pub(super) fn with_element(mut self, key: &'static str, element: Node) -> Self {
        self.push_element(key, element);
        self
    }

    pub(super) fn push_element(&mut self, key: &'static str, element: Node) {
        match self.value_or(key, Node::List(Vec::new())) {
            Node::List(elements) => elements.push(element),
            // An asset may give a single pity rule without its list.
            only => *only = Node::List(vec![only.clone(), element]),
        }
    }

    /// Adds to the object under a key. A name that is given twice stays twice, to be reported.
    pub(super) fn push_member(&mut self, key: &'static str, name: &str, value: Node) {
        if let Node::Object(members) = self.value_or(key, Node::Object(Self::default())) {
            members.0.push((name.to_owned().into(), value));
        }
    }

    fn value_or(&mut self, key: &'static str, absent: Node) -> &mut Node {
        let at = self.0.iter().position(|(known, _)| known == key).unwrap_or_else(|| {
            self.0.push((key.into(), absent));
            self.0.len() - 1
        });
        &mut self.0[at].1
    }
}
