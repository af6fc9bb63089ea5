//! The text of an output that waits for its turn. All but the last megabyte goes to a temporary file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

const MAX_BYTES_IN_MEMORY: usize = 1 << 20;

#[derive(Default)]
pub struct Contents {
    start: Option<File>,
    rest: Vec<u8>,
}

impl From<String> for Contents {
    fn from(text: String) -> Self {
        Self { start: None, rest: text.into_bytes() }
    }
}

impl Write for Contents {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.rest.extend_from_slice(bytes);
        if self.rest.len() > MAX_BYTES_IN_MEMORY {
            let file = self.start.take().map_or_else(tempfile::tempfile, Ok)?;
            self.start.insert(file).write_all(&self.rest)?;
            self.rest.clear();
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Contents {
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let Some(mut file) = self.start.as_ref() else { return Ok(Box::new(&self.rest[..])) };
        file.rewind()?;
        Ok(Box::new(BufReader::new(file).chain(&self.rest[..])))
    }

    pub fn copy_to(&self, out: &mut File) -> io::Result<()> {
        if let Some(mut file) = self.start.as_ref() {
            file.rewind()?;
            io::copy(&mut file, out)?;
        }
        out.write_all(&self.rest)
    }

    /// Whether the other text is this one, though perhaps with CRLF.
    pub fn equals(&self, other: File) -> io::Result<bool> {
        let (mut own, mut other) = (self.reader()?, BufReader::new(other));
        let (mut own_line, mut other_line) = (Vec::new(), Vec::new());
        loop {
            own.read_until(b'\n', &mut own_line)?;
            other.read_until(b'\n', &mut other_line)?;
            let is_same = own_line == other_line
                || other_line.strip_suffix(b"\r\n").is_some_and(|line| Some(line) == own_line.strip_suffix(b"\n"));
            if !is_same || own_line.is_empty() {
                return Ok(is_same);
            }
            own_line.clear();
            other_line.clear();
        }
    }
}
