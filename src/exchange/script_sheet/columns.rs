//! The titles of the sheets that Passby writes, and recognises when they come back.

/// The first columns of the full script.
pub const SCRIPT_COLUMNS: [&str; 10] = [
    "scene",
    "wave",
    "speaker",
    "listeners",
    "text",
    "subtitle",
    "direction",
    "audio",
    "language",
    "line",
];

/// The first columns of a cast sheet. Each further column is a tag.
pub const CAST_COLUMNS: [&str; 5] = ["voice", "actor", "gender", "plurality", "performer"];

/// The columns of lines that are copied from the window's table.
pub const CLIPBOARD_COLUMNS: [&str; 4] = ["line", "language", "speaker", "text"];
