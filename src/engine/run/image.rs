//! A program whose global arrays are so large that the system refuses to load it. It then ends
//! with SIGSEGV before its first instruction.

use elf::ElfStream;
use elf::abi::PT_LOAD;
use elf::endian::AnyEndian;
use std::fs::File;

/// The bytes that loading it takes, if the system refuses a reservation of that size.
pub fn refused_bytes(executable: &str) -> Option<u64> {
    let image = ElfStream::<AnyEndian, _>::open_stream(File::open(executable).ok()?).ok()?;
    let loaded = image.segments().iter().filter(|it| it.p_type == PT_LOAD);
    let bytes = loaded.map(|it| it.p_memsz).fold(0, u64::saturating_add);
    // This only reserves addresses, under the same rule as the loader.
    let mut reservation = Vec::<u8>::new();
    let is_refused = reservation.try_reserve_exact(bytes as usize).is_err();
    std::hint::black_box(&reservation);
    is_refused.then_some(bytes)
}
