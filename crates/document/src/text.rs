//! Strings in a tree, most of which are short enough to need no allocation.

pub use compact_str::CompactString as Text;

/// The index of the first of `items` whose `name` is `wanted`. Rules spend much of their time here,
/// so it compares short names as two numbers and makes no call.
#[inline(always)]
pub fn position_of<T>(items: &[T], wanted: &str, name: impl Fn(&T) -> &Text) -> Option<usize> {
    let wanted = wanted.as_bytes();
    for (index, item) in items.iter().enumerate() {
        let name = name(item);
        if name.len() == wanted.len() && are_same_bytes(name.as_bytes(), wanted) {
            return Some(index);
        }
    }
    None
}

#[inline(always)]
fn are_same_bytes(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn ends<const N: usize>(bytes: &[u8]) -> Option<[[u8; N]; 2]> {
        Some([*bytes.first_chunk()?, *bytes.last_chunk()?])
    }
    match right.len() {
        4..=8 => ends::<4>(left) == ends(right),
        9..=16 => ends::<8>(left) == ends(right),
        _ => left.iter().zip(right).all(|(left, right)| left == right),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_byte_makes_a_difference() {
        for length in 0..40 {
            let wanted = "a".repeat(length);
            let other = |at| Text::from([&wanted[..at], "b", &wanted[at + 1..]].concat());
            let mut names: Vec<Text> = (0..length).map(other).collect();
            names.extend([Text::from("a".repeat(length + 1)), Text::from(&*wanted)]);
            assert_eq!(position_of(&names, &wanted, |it| it), Some(length + 1));
        }
    }
}
