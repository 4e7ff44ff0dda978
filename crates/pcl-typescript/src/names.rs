//! Identifiers that are valid and hide nothing.

use rustc_hash::{FxHashMap, FxHashSet};

/// Keywords, and the globals that generated code, its module wrapper or the compiler relies on.
const RESERVED: &str = "arguments await break case catch class const continue debugger default delete do else enum \
    eval export extends false finally for function if implements import in instanceof interface let new null \
    package private protected public return static super switch this throw true try typeof undefined var void \
    while with yield exports module require process globalThis __dirname __filename __esModule __proto__ \
    __createBinding __importDefault __importStar __setModuleDefault \
    Array Boolean Buffer Error Infinity JSON Math NaN Number Object Promise Record String pulumi";

/// The names that are in scope.
#[derive(Debug, Default)]
pub(crate) struct Names {
    taken: FxHashSet<String>,
    /// The last number that was put after each name.
    numbers: FxHashMap<String, usize>,
}

impl Names {
    /// A scope in which only JavaScript's own names are taken.
    pub(crate) fn of_module() -> Self {
        Self::taking(RESERVED)
    }

    /// A scope in which the given words are taken.
    pub(crate) fn taking(words: &str) -> Self {
        Self {
            taken: words.split_whitespace().map(String::from).collect(),
            numbers: FxHashMap::default(),
        }
    }

    /// Takes `name` if it is free and an identifier as it stands.
    pub(crate) fn claim_exactly(&mut self, name: &str) -> bool {
        is_identifier(name) && self.taken.insert(name.into())
    }

    /// Takes an identifier made from `wish`, or else from `second`, with a number if need be.
    pub(crate) fn claim(&mut self, wish: &str, second: &str) -> String {
        let (wish, second) = (identifier(wish), identifier(second));
        if let Some(name) =
            [&wish, &second].into_iter().find(|name| self.taken.insert(name.to_string()))
        {
            return name.clone();
        }
        let number = self.numbers.entry(second.clone()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{second}{number}");
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    /// Frees a name whose scope has ended.
    pub(crate) fn release(&mut self, name: &str) {
        self.taken.remove(name);
        self.numbers.remove(name.trim_end_matches(|last: char| last.is_ascii_digit()));
    }
}

/// Whether `text` can follow a dot.
pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(is_letter) && text.chars().all(is_letter_or_digit)
}

/// `text` in camel case, wherever it has characters that an identifier cannot.
pub(crate) fn identifier(text: &str) -> String {
    let mut words =
        text.split(|character| !is_letter_or_digit(character)).filter(|word| !word.is_empty());
    let name: String =
        words.next().map(String::from).into_iter().chain(words.map(capitalized)).collect();
    if name.starts_with(is_letter) { name } else { format!("_{name}") }
}

pub(crate) fn capitalized(word: &str) -> String {
    with_first(word, char::to_ascii_uppercase)
}

pub(crate) fn uncapitalized(word: &str) -> String {
    with_first(word, char::to_ascii_lowercase)
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut characters = word.chars();
    characters.next().as_ref().map(change).into_iter().chain(characters).collect()
}

/// Beyond ASCII, the letters of Latin, Greek, Cyrillic and East Asian scripts: all are valid anywhere in a name.
fn is_letter(character: char) -> bool {
    let is_known_script =
        matches!(character, '\0'..='\u{2af}' | '\u{386}'..='\u{481}' | '\u{3041}'..='\u{d7a3}');
    matches!(character, '_' | '$') || (is_known_script && character.is_alphabetic())
}

fn is_letter_or_digit(character: char) -> bool {
    is_letter(character) || character.is_ascii_digit()
}
