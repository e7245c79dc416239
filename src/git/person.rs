//! Who is at the keyboard, as git has it. That is a name, and not a signature.

use super::Git;
use crate::text::words;

#[derive(Debug, Clone, Default)]
pub struct Person {
    pub name: Option<String>,
    pub email: Option<String>,
}

impl Git<'_> {
    /// A person whom git does not know, or who has no git, can still approve.
    pub fn person(self) -> Person {
        let listed = self.run(&["config", "-z", "--get-regexp", r"^user\.(name|email)$"]);
        let mut person = Person::default();
        for (key, value) in
            listed.unwrap_or_default().split('\0').filter_map(|it| it.split_once('\n'))
        {
            let value = words::shorten(&words::one_line(&words::nfc(value)), 100).into_owned();
            let field = if key == "user.name" { &mut person.name } else { &mut person.email };
            *field = Some(value).filter(|value| !value.is_empty());
        }
        person
    }
}
