//! Long lists cross to JavaScript as typed arrays, in one copy.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type Numbers = Int32Array;\nexport type Bytes = Uint8Array;";

#[derive(Clone, Default, PartialEq)]
pub struct Numbers(pub Vec<i32>);

impl Numbers {
    pub fn tuples<const N: usize>(&self) -> impl Iterator<Item = [i32; N]> + '_ {
        self.0.as_chunks().0.iter().copied()
    }
}

impl FromIterator<i32> for Numbers {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        Self(numbers.into_iter().collect())
    }
}

impl<const N: usize> FromIterator<[i32; N]> for Numbers {
    fn from_iter<I: IntoIterator<Item = [i32; N]>>(tuples: I) -> Self {
        tuples.into_iter().flatten().collect()
    }
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        preserve::serialize(&js_sys::Int32Array::from(&self.0[..]), serializer)
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        preserve::deserialize(deserializer).map(|array: js_sys::Int32Array| Self(array.to_vec()))
    }
}

pub struct Bytes(pub Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        preserve::deserialize(deserializer).map(|array: js_sys::Uint8Array| Self(array.to_vec()))
    }
}
