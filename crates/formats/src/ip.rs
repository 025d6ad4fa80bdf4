//! IP addresses and ranges.
//!
//! Older fields of the API are read by a *legacy* parser, which takes leading zeros and
//! IPv4-mapped addresses; newer ones by a *strict* one, which takes neither.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};

use crate::Fault;
use crate::fault::ensure;
use crate::scan::number;

const NOT_AN_ADDRESS: &str = "must be an IP address, such as 10.0.0.1 or 2001:db8::1";
const NOT_A_RANGE: &str = "must be a CIDR range, such as 10.0.0.0/24 or 2001:db8::/64";
const LEADING_ZEROS: &str = "must not have leading zeros";

/// Reads an address that may have leading zeros. An IPv4-mapped one comes back as IPv4.
pub fn parse_legacy(text: &str) -> Result<IpAddr, Fault> {
    let address = read_legacy(text).ok_or(Fault::new(NOT_AN_ADDRESS))?;
    Ok(address.to_canonical())
}

/// Reads an address that every program would read in the same way.
pub fn parse_strict(text: &str) -> Result<IpAddr, Fault> {
    let address: IpAddr = text.parse().map_err(|_| {
        Fault::new(if read_legacy(text).is_some() {
            LEADING_ZEROS
        } else {
            NOT_AN_ADDRESS
        })
    })?;
    ensure(
        address.to_canonical() == address,
        "must not be an IPv4-mapped IPv6 address",
    )?;
    Ok(address)
}

/// Reads a strict address that is written as it would be printed.
pub fn parse_canonical(text: &str) -> Result<IpAddr, Fault> {
    written_as(text, parse_strict(text)?)
}

fn written_as<T: fmt::Display>(text: &str, value: T) -> Result<T, Fault> {
    let canonical = value.to_string();
    if canonical != text {
        return Err(Fault::new(format!("must be written {canonical}")));
    }
    Ok(value)
}

fn read_legacy(text: &str) -> Option<IpAddr> {
    text.parse()
        .ok()
        .or_else(|| without_leading_zeros(text).parse().ok())
}

fn without_leading_zeros(text: &str) -> String {
    let trim = |group: &'_ str| {
        let digits = group.trim_end_matches([':', '.']).len();
        let zeros = group.bytes().take_while(|&byte| byte == b'0').count();
        zeros.min(digits.saturating_sub(1))
    };
    text.split_inclusive([':', '.'])
        .map(|group| &group[trim(group)..])
        .collect()
}

/// An address with a prefix length. The address may have bits set beyond the prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cidr {
    /// The address, as written.
    pub address: IpAddr,
    /// How many of its bits count.
    pub prefix: u8,
}

impl Cidr {
    /// Reads a range that may have leading zeros. An IPv4-mapped one comes back as IPv4.
    pub fn parse_legacy(text: &str) -> Result<Self, Fault> {
        let range = Self::read(text).ok_or(Fault::new(NOT_A_RANGE))?;
        Ok(match range.address.to_canonical() {
            address if address != range.address && range.prefix >= 96 => Self {
                address,
                prefix: range.prefix - 96,
            },
            _ => range,
        })
    }

    /// Reads a strict address and a prefix length, such as an interface's `10.0.0.7/24`.
    pub fn parse_interface(text: &str) -> Result<Self, Fault> {
        let range = Self::read(text).ok_or(Fault::new(NOT_A_RANGE))?;
        let (address, prefix) = text.split_once('/').unwrap_or_default();
        parse_strict(address)?;
        ensure(prefix == "0" || !prefix.starts_with('0'), LEADING_ZEROS)?;
        Ok(range)
    }

    /// Reads a strict range, which has no bits set beyond its prefix.
    pub fn parse_strict(text: &str) -> Result<Self, Fault> {
        let range = Self::parse_interface(text)?;
        let masked = range.masked();
        if range != masked {
            return Err(Fault::new(format!(
                "has bits set beyond its prefix: the range is {masked}"
            )));
        }
        Ok(range)
    }

    /// Reads a strict range that is written as it would be printed.
    pub fn parse_canonical(text: &str) -> Result<Self, Fault> {
        written_as(text, Self::parse_strict(text)?)
    }

    fn read(text: &str) -> Option<Self> {
        let (address, prefix) = text.split_once('/')?;
        let address = read_legacy(address)?;
        let prefix = u8::try_from(number(prefix, 10)?).ok()?;
        (prefix <= if address.is_ipv4() { 32 } else { 128 }).then_some(Self { address, prefix })
    }

    /// The range with the bits beyond its prefix cleared.
    pub fn masked(self) -> Self {
        let mask = !u128::MAX.checked_shr(self.prefix.into()).unwrap_or(0);
        let address = match self.address {
            IpAddr::V4(v4) => Ipv4Addr::from(v4.to_bits() & (mask >> 96) as u32).into(),
            IpAddr::V6(v6) => IpAddr::V6((v6.to_bits() & mask).into()),
        };
        Self { address, ..self }
    }

    /// Whether `address` is in the range.
    pub fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }

    /// Whether all of `other` is in the range.
    pub fn covers(self, other: Self) -> bool {
        self.prefix <= other.prefix && self.contains(other.address)
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.address, self.prefix)
    }
}
