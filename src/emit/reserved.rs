//! Words that cannot be identifiers in some target, or in the C that Spin makes of Promela.
//!
//! They are the keywords of Spin 6.5, C23, NuSMV's lexers of 2.5.4 and 2.7.0 and UPPAAL's parser for 4.1 and 5, and the
//! macros that `gcc -dM` lists for `pan.c`. Its functions and variables do no harm, as a model's variables are members of a
//! structure there.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const PROMELA: &str = "active always assert atomic bit bool break byte c_code c_decl c_expr c_state c_track chan d_proctype \
    D_proctype d_step do else empty enabled equivalent eval eventually false fi for full get_priority goto hidden if implies \
    in init inline int len local ltl mtype nempty never next nfull notrace np_ od of pc_value pid print printf printm \
    priority proctype provided release return run select set_priority short show skip stronguntil timeout trace true \
    typedef unless unsigned until weakuntil xr xs defined";

const C: &str = "alignas alignof asm auto char constexpr extern float long register restrict static static_assert \
    thread_local typeof_unqual volatile linux unix i386 errno stdin stdout stderr math_errhandling L_ctermid L_cuserid \
    L_tmpnam P_tmpdir sa_handler sa_sigaction sched_priority si_addr si_addr_lsb si_arch si_band si_call_addr si_fd si_int \
    si_lower si_overrun si_pid si_pkey si_ptr si_status si_stime si_syscall si_timerid si_uid si_upper si_utime si_value \
    sigev_notify_attributes sigev_notify_function st_atime st_birthtime st_ctime st_mtime sv_onstack ru_first ru_last \
    w_coredump w_retcode w_stopsig w_stopval w_termsig";

const PAN: &str = "rand sv now uchar uint ulong ushort wasnew bfs_do_store enter_critical get_permuted grab_state iam_alive \
    leave_critical onstack_now onstack_put onstack_zap pthread_equal q_sz G_int G_long IfNotBlocked PanSource Pclaim Pinit \
    Psteps Psurvey SpinVersion StackSize TargetQ_Full TargetQ_NotFull UnBlock";

/// `pan.c` has a macro of each of these and a number, for each process and claim.
const PAN_NUMBERED: [&str; 3] = ["Air", "minseq", "maxseq"];

const SMV: &str = "array of boolean integer real word word1 bool toint signed unsigned extend resize sizeof uwconst swconst \
    case esac mod next init union in xor xnor self count process abs max min floor typeof main noncontinuous \
    continuous clock time time_since time_until Integer Real Word Clock Boolean pow sqrt exp ln pi";

const UPPAAL: &str = "const guard sync assign probability state branchpoint trans urgent commit broadcast system and or not \
    imply forall exists sum double void scalar while default struct import meta before_update after_update progress gantt \
    string hybrid dynamic spawn exit query location fabs fmod fma fmax fmin fdim exp2 expm1 log log10 log2 log1p cbrt hypot \
    sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma ceil trunc round fint ldexp \
    ilogb logb nextafter copysign fpclassify isfinite isinf isnan isnormal signbit isunordered random random_arcsine \
    random_beta random_gamma random_normal random_poisson random_tri random_weibull deadlock control control_t minE maxE \
    minPr maxPr loadStrategy saveStrategy under imitate strategy simulate sat Pr numOf foreach simulation inf sup bounds \
    Pmax invariant rate switch continue enum int8_t uint8_t int16_t uint16_t int32_t refinement consistency specification \
    implementation";

const IL: &str = "any buffer clear ctl define delay from get peek prop put size stateset to var when div null nullptr";

/// The names that the templates use themselves.
const OWN: &str = "at shift reach survey steps step halted fired following nothing busy hurry offer settle countdown ticking \
    left wait elapsed Runtime Timer Watcher Delivery to_deliver clear_fired timer_new timer_off timer_on end claim_by_name \
    claim_by_name_goal is_asked note_asked puts fflush getenv strcmp";

static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| words().collect());

fn words() -> impl Iterator<Item = &'static str> {
    [PROMELA, C, PAN, SMV, UPPAAL, IL, OWN].into_iter().flat_map(str::split_ascii_whitespace)
}

pub fn is_reserved(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    // Capitals alone are for C's macros, SMV's keywords and temporal operators, of which there are too many to list.
    !name.contains(|c: char| c.is_ascii_lowercase())
        || WORDS.contains(name)
        || (stem != name && PAN_NUMBERED.contains(&stem))
}
