//! Enums whose variants have a name in programs and a sentence for users.

macro_rules! named {
    ($(#[$doc:meta])* $enum:ident { $(#[doc = $text:literal] $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $enum {
            $(#[doc = $text] $variant,)*
        }

        impl $enum {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in a program.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// One sentence for users.
            pub const fn doc(self) -> &'static str {
                match self { $(Self::$variant => $text.trim_ascii(),)* }
            }

            /// The variant with the given name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }
        }
    };
}
