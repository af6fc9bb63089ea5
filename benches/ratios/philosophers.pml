/* The benchmark's philosophers, written for Spin directly. N is their number.
   Each step of the UML model is one step here, and nothing stale stays in the state. */

mtype = { take, release, granted };
chan to_fork[N] = [4] of { mtype, byte };
chan to_diner[N] = [4] of { mtype };

#define me    _pid
#define right ((me + 1) % N)
#define early (me == 0 -> right : me)
#define late  (me == 0 -> me : right)

active [N] proctype Diner() {
Thinking:
  to_fork[early] ! take(me);
  d_step { to_diner[me] ? granted; to_fork[late] ! take(me) };
  to_diner[me] ? granted;
  d_step { to_fork[early] ! release(0); to_fork[late] ! release(0) };
  goto Thinking
}

#define inbox to_fork[_pid - N]

active [N] proctype Fork() {
  byte asker;
  do
  :: d_step { inbox ? take(asker); to_diner[asker] ! granted; asker = 0 };
     do
     :: inbox ? take(asker);
        d_step { inbox ? release(_); to_diner[asker] ! granted; asker = 0 }
     :: inbox ? release(_) -> break
     od
  od
}
