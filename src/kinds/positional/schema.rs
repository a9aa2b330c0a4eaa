//! The JSON Schema of the keys of kind `positional`.

use serde_json::{Map, Value, json};

pub(super) fn schema() -> Value {
    let number = json!({"type": ["number", "string"]});
    let numbers = |description: &str, keys: &[&str]| {
        let properties: Map<_, _> = keys.iter().map(|&key| (key.into(), number.clone())).collect();
        json!({"description": description, "type": "object", "properties": properties,
            "required": keys, "additionalProperties": false})
    };
    let cells = json!({"type": ["array", "object", "string"]});
    json!({
        "sets": {"description": "The winning sets: lists of cells, or an expression.",
            "type": ["array", "string"], "items": cells},
        "board": numbers("The lines of the n^d board.", &["n", "d"]),
        "in_a_row": numbers("k in a row on m columns and n rows.", &["k", "m", "n"]),
        "progressions": numbers("The k-term arithmetic progressions in 1..n.", &["n", "k"]),
        "cliques": numbers("The k-cliques of the complete graph on n vertices.", &["n", "k"]),
        "copies": {"description": "How many disjoint copies of the board there are.",
            "type": ["number", "string"]},
        "game": {"description": "In the symmetric game, whoever first owns a set wins.",
            "enum": ["maker-breaker", "symmetric"]},
        "bias": {"description": "Maker's and Breaker's cells a turn.",
            "type": "array", "items": number, "minItems": 2, "maxItems": 2},
        "first": {"description": "Who moves first.", "enum": ["maker", "breaker"]},
        "start": {"description": "The cells that each player owns at the start.",
            "type": "object", "additionalProperties": false,
            "properties": {"maker": cells, "breaker": cells, "first": cells, "second": cells}},
        "method": {"description": "How to look for a proof.",
            "enum": ["auto", "potential", "pairing", "colouring", "search"]},
        "classify": {"description": "Whether to work out the board's class.", "type": "boolean"},
    })
}
