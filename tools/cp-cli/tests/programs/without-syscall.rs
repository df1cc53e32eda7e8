//! `without-syscall NUMBER COMMAND...` runs a command for which that system call does not exist.

use std::os::unix::process::CommandExt;

/// An operation, where to jump if it holds and if not, and its operand.
#[repr(C)]
struct Instruction(u16, u8, u8, u32);

#[repr(C)]
struct Filter(u16, *const Instruction);

unsafe extern "C" {
    fn prctl(option: i32, ...) -> i32;
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let (load_number, jump_if_equal, give) = (0x20, 0x15, 0x06);
    let (not_implemented, allow) = (0x0005_0000 + 38, 0x7FFF_0000);
    let program = [
        Instruction(load_number, 0, 0, 0),
        Instruction(jump_if_equal, 0, 1, args[1].parse().unwrap()),
        Instruction(give, 0, 0, not_implemented),
        Instruction(give, 0, 0, allow),
    ];
    let (no_new_privileges, set_seccomp) = (38, 22);
    unsafe {
        assert_eq!(prctl(no_new_privileges, 1_u64, 0_u64, 0_u64, 0_u64), 0);
        assert_eq!(prctl(set_seccomp, 2_u64, &Filter(4, program.as_ptr())), 0);
    }
    panic!("{}", std::process::Command::new(&args[2]).args(&args[3..]).exec());
}
