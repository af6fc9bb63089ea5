//! Words that cannot be identifiers in some target, or in the C that Spin makes of Promela.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const PROMELA: &str = "active always assert atomic bit bool break byte c_code c_decl c_expr c_state c_track chan d_proctype \
    D_proctype d_step do else empty enabled equivalent eval eventually false fi for full get_priority goto hidden if implies \
    in init inline int len local ltl mtype nempty never next nfull notrace np_ od of pc_value pid print printf printm \
    priority proctype provided release return run select set_priority short show skip stronguntil timeout trace true \
    typedef unless unsigned until weakuntil xr xs defined";

const C: &str = "linux unix errno rand sv now bfs_do_store enter_critical get_permuted grab_state iam_alive leave_critical \
    onstack_now onstack_put onstack_zap pthread_equal q_sz G_int G_long L_ctermid L_tmpnam P_tmpdir TargetQ_Full \
    TargetQ_NotFull math_errhandling static_assert thread_local";

/// System headers define members of these structures as macros.
const C_PREFIXES: [&str; 8] = ["si_", "sa_", "st_", "sigev_", "sv_", "ru_", "w_", "sched_"];
const C_MEMBERS: &str = "handler sigaction addr addr_lsb arch band call_addr fd int lower overrun pid pkey ptr status stime \
    syscall timerid uid upper utime value notify_attributes notify_function atime ctime mtime birthtime onstack first last \
    termsig coredump retcode stopval stopsig priority";

const SMV: &str = "array of boolean integer real word word1 bool toint signed unsigned extend resize sizeof uwconst swconst \
    case esac mod next init union in xor xnor self count process abs max min floor typeof main noncontinuous \
    continuous clock time Integer Real Word Clock Boolean pow sqrt exp ln pi";

const UPPAAL: &str = "const guard sync assign probability state branchpoint trans urgent commit broadcast system and or not \
    imply forall exists sum double void scalar while default struct import meta before_update after_update progress gantt \
    string hybrid dynamic spawn exit query location fabs fmod fma fmax fmin fdim exp2 expm1 log log10 log2 log1p cbrt hypot \
    sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma ceil trunc round fint ldexp \
    ilogb logb nextafter copysign fpclassify isfinite isinf isnan isnormal signbit isunordered random random_arcsine \
    random_beta random_gamma random_normal random_poisson random_tri random_weibull deadlock control control_t minE maxE \
    minPr maxPr loadStrategy saveStrategy under imitate strategy simulate sat Pr numOf foreach simulation inf sup bounds \
    Pmax invariant rate switch continue enum int8_t uint8_t int16_t uint16_t int32_t";

const IL: &str = "any buffer clear ctl define delay from get peek prop put size stateset to var when div null nullptr";

/// The names that the templates use themselves.
const OWN: &str = "at shift reach survey steps step halted fired following nothing busy hurry offer settle countdown ticking left wait \
    elapsed Runtime Timer Watcher clear_fired timer_new timer_off timer_on";

static WORDS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| [PROMELA, C, SMV, UPPAAL, IL, OWN].iter().flat_map(|words| words.split_whitespace()).collect());

pub fn is_reserved(name: &str) -> bool {
    let is_member = |prefix: &&str| {
        name.strip_prefix(prefix).is_some_and(|rest| C_MEMBERS.split_whitespace().any(|member| member == rest))
    };
    // Capitals alone are for C's macros, SMV's keywords and temporal operators, of which there are too many to list.
    !name.contains(|c: char| c.is_ascii_lowercase()) || WORDS.contains(name) || C_PREFIXES.iter().any(is_member)
}
