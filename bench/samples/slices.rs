//! Ordinary Rust, for measuring how much of rustc's output the oracle takes.

#[derive(Clone, Copy, PartialEq)]
pub struct Point { pub x: i32, pub y: i32, pub z: i64 }

pub enum Shape { Dot, Square(u32), Rectangle(u32, u32) }

pub trait Counter { fn next(&mut self) -> u32; }

#[no_mangle] pub fn moved(point: &Point, by: i32) -> Point { Point { x: point.x.wrapping_add(by), ..*point } }
#[no_mangle] pub fn same(one: &Point, other: &Point) -> bool { one == other }
#[no_mangle] pub fn exchange(one: &mut Point, other: &mut Point) { std::mem::swap(one, other) }
#[no_mangle] pub fn sum(numbers: &[u32]) -> u32 { numbers.iter().fold(0, |total, number| total.wrapping_add(*number)) }
#[no_mangle] pub fn third(bytes: &[u8]) -> u8 { bytes[2] }
#[no_mangle] pub fn last(bytes: &[u8]) -> Option<u8> { bytes.last().copied() }
#[no_mangle] pub fn largest(numbers: &[i16; 4]) -> i16 { *numbers.iter().max().unwrap() }
#[no_mangle] pub fn product(one: u32, other: u32) -> Option<u32> { one.checked_mul(other)?.checked_add(1) }
#[no_mangle] pub fn clamped(number: i64) -> u8 { number.clamp(0, 255) as u8 }
#[no_mangle] pub fn word(bytes: [u8; 4]) -> u32 { u32::from_be_bytes(bytes).rotate_left(3) }
#[no_mangle] pub fn is_option(word: &str) -> bool { word.starts_with("--") }
#[no_mangle] pub fn position(bytes: &[u8], wanted: u8) -> Option<usize> { bytes.iter().position(|byte| *byte == wanted) }
#[no_mangle] pub fn append(numbers: &mut Vec<u32>, number: u32) { numbers.push(number) }
#[no_mangle] pub fn boxed(number: u64) -> Box<u64> { Box::new(number) }
#[no_mangle] pub fn twice(counter: &mut dyn Counter) -> u32 { counter.next() ^ counter.next() }
#[no_mangle] pub fn rounded(number: f32) -> i32 { number.round() as i32 }

#[no_mangle]
pub fn area(shape: &Shape) -> u64 {
    match *shape {
        Shape::Dot => 0,
        Shape::Square(side) => u64::from(side).pow(2),
        Shape::Rectangle(width, height) => u64::from(width) * u64::from(height),
    }
}

#[no_mangle]
pub fn scale(to: &mut [f32], from: &[f32], factor: f32) {
    for (target, source) in to.iter_mut().zip(from) {
        *target = source * factor;
    }
}
