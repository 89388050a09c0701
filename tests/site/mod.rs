//! The site's generator.

mod lessons;
