//! Finding the names that are one slip away from a text, among any number of them.
//!
//! Two such texts are the same once each has lost one character at most, so that is what is indexed.

use kubemodel_document::Text;

const LONGEST_NAME: usize = 320;

/// Numbered names share their shorter forms, so only so many are compared.
const MOST_CANDIDATES: usize = 64;

#[derive(Default)]
pub(in crate::cluster) struct NearNames {
    names: Vec<Text>,
    /// The hash of each shortened name, and the name's number, in order.
    index: Vec<(u32, u32)>,
}

impl FromIterator<Text> for NearNames {
    fn from_iter<I: IntoIterator<Item = Text>>(names: I) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        let mut index = Vec::new();
        for (number, name) in (0..).zip(&names) {
            index.extend(hashes(without_hash(name)).map(|hash| (hash, number)));
        }
        index.sort_unstable();
        Self { names, index }
    }
}

impl NearNames {
    /// Each name that `text` may be meant for, and what to write for it.
    pub fn near<'s>(&'s self, text: &str) -> impl Iterator<Item = (&'s str, &'s str)> {
        let with_hash = |hash: u32| {
            let start = self.index.partition_point(|it| it.0 < hash);
            let same = self.index[start..]
                .iter()
                .take_while(move |it| it.0 == hash);
            same.take(MOST_CANDIDATES)
                .map(|it| &*self.names[it.1 as usize])
        };
        let candidates = hashes(text)
            .flat_map(with_hash)
            .map(|it| (it, without_hash(it)));
        candidates.filter(move |(_, meant)| is_slip(text, meant))
    }
}

/// `name` without the hash that a generator of kustomize adds.
fn without_hash(name: &str) -> &str {
    let is_hash =
        |it: &str| it.len() == 10 && it.bytes().all(|it| b"bcdfghkmt2456789".contains(&it));
    name.rsplit_once('-')
        .filter(|it| is_hash(it.1))
        .map_or(name, |it| it.0)
}

fn is_separator(byte: &u8) -> bool {
    b"-_./=".contains(byte)
}

/// `text` in lower case, with all separators alike.
fn folded(text: &str) -> Vec<u8> {
    let fold = |it: u8| {
        if is_separator(&it) {
            b'-'
        } else {
            it.to_ascii_lowercase()
        }
    };
    text.bytes().take(LONGEST_NAME).map(fold).collect()
}

/// The hashes of `text` without each of its characters in turn, and then of all of it.
fn hashes(text: &str) -> impl Iterator<Item = u32> + use<> {
    let text = folded(text);
    // A polynomial, so that each hash follows from the one before in a single step.
    const BASE: u32 = 0x0100_0193;
    let term = |byte: u8, power: u32| u32::from(byte).wrapping_mul(power);
    let of = |text: &[u8]| {
        (text.iter().rev()).fold(0, |sum: u32, &it| {
            sum.wrapping_mul(BASE).wrapping_add(it.into())
        })
    };
    let (whole, mut hash, mut power) = (of(&text), of(text.get(1..).unwrap_or_default()), 1);
    let shortened = (0..text.len()).map(move |at| {
        if at > 0 {
            hash = hash
                .wrapping_sub(term(text[at], power))
                .wrapping_add(term(text[at - 1], power));
            power = power.wrapping_mul(BASE);
        }
        hash
    });
    shortened.chain([whole])
}

/// Whether `written` is `meant` with one slip of the hand. `web-1` and `web-2`, or `zone-a` and
/// `zone-b`, are rather two of a series.
pub(super) fn is_slip(written: &str, meant: &str) -> bool {
    if written.len().abs_diff(meant.len()) > 1 {
        return false;
    }
    let (left, right) = (folded(written), folded(meant));
    let start = left.iter().zip(&right).take_while(|(a, b)| a == b).count();
    let ends = left[start..].iter().rev().zip(right[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let differing = (
        &left[start..left.len() - end],
        &right[start..right.len() - end],
    );
    let is_one_edit = match differing {
        ([], []) => return written != meant && written.len() <= LONGEST_NAME,
        ([a, b], [c, d]) => (a, b) == (d, c),
        (left, right) => left.len() <= 1 && right.len() <= 1,
    };
    let word_length = |text: &[u8]| {
        let before = text[..start]
            .iter()
            .rev()
            .take_while(|it| !is_separator(it));
        before.count()
            + text[start..]
                .iter()
                .take_while(|it| !is_separator(it))
                .count()
    };
    let is_about_number = differing
        .0
        .iter()
        .chain(differing.1)
        .all(u8::is_ascii_digit);
    is_one_edit && !is_about_number && word_length(&left).max(word_length(&right)) > 2
}

#[cfg(test)]
mod tests {
    use super::NearNames;

    #[test]
    fn a_slip_is_near_and_a_sibling_is_not() {
        let names = ["web", "db-url", "zone-a", "worker-1", "settings-7h2k9mt5bd"];
        let names: NearNames = names.into_iter().map(Into::into).collect();
        let near = |text| names.near(text).next().map(|it| it.1);
        for (text, meant) in [
            ("wbe", "web"),
            ("webb", "web"),
            ("DB_URL", "db-url"),
            ("setings", "settings"),
        ] {
            assert_eq!(near(text), Some(meant));
        }
        for text in [
            "web",
            "api",
            "zone-b",
            "worker-2",
            "worker-12",
            "web2",
            "settings",
            "é",
        ] {
            assert_eq!(near(text), None, "{text}");
        }
    }
}
