//! Pairs calls with expectations one to one, as many as can be.

/// `fits[call]` lists the expectations that the call could meet, best first. Returns the one that
/// each call gets. Taking the first fit would fail a reply whose calls come in an unlucky order.
pub fn pair(fits: &[Vec<usize>], expectations: usize) -> Vec<Option<usize>> {
    let mut holder = vec![None; expectations];
    for call in 0..fits.len() {
        place(call, fits, &mut holder, &mut vec![false; expectations]);
    }
    (0..fits.len()).map(|call| holder.iter().position(|held| *held == Some(call))).collect()
}

fn place(
    call: usize,
    fits: &[Vec<usize>],
    holder: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    for &wanted in &fits[call] {
        if !std::mem::replace(&mut tried[wanted], true)
            && holder[wanted].is_none_or(|other| place(other, fits, holder, tried))
        {
            holder[wanted] = Some(call);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::pair;

    #[test]
    fn a_call_that_fits_both_makes_room() {
        assert_eq!(pair(&[vec![0, 1], vec![0]], 2), [Some(1), Some(0)]);
        assert_eq!(pair(&[vec![0], vec![0], vec![]], 2), [Some(0), None, None]);
    }
}
