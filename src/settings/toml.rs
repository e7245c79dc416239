//! Adds a string to an array in a TOML file, and takes it out again.

use crate::{
    base::{Error, Result, Text},
    messages as msg,
};
use toml_edit::{Array, DocumentMut, Item};

fn parse(text: &Text) -> Result<DocumentMut> {
    text.raw()
        .parse()
        .map_err(|error: toml_edit::TomlError| Error::refused(msg::not_valid_toml(error.message())))
}

pub fn add(text: &Text, table: &str, key: &str, element: &str) -> Result<Text> {
    let mut document = parse(text)?;
    let found = document
        .entry(table)
        .or_insert_with(toml_edit::table)
        .as_table_like_mut()
        .and_then(|table| table.entry(key).or_insert(Item::from(Array::new())).as_array_mut());
    let array = found.ok_or_else(|| Error::refused(msg::unexpected_type_in_table(table, key)))?;
    if array.iter().any(|value| value.as_str() == Some(element)) {
        return Ok(text.clone());
    }
    array.push(element);
    Ok(text.restyled(&document.to_string()))
}

pub fn remove(text: &Text, table: &str, key: &str, element: &str) -> Result<Text> {
    let mut document = parse(text)?;
    let Some(section) = document.get_mut(table).and_then(Item::as_table_like_mut) else {
        return Ok(text.clone());
    };
    let Some(array) = section.get_mut(key).and_then(Item::as_array_mut) else {
        return Ok(text.clone());
    };
    array.retain(|value| value.as_str() != Some(element));
    if array.is_empty() {
        section.remove(key);
    }
    if section.is_empty() {
        document.remove(table);
    }
    Ok(text.restyled(&document.to_string()))
}
