/* door, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 10 s in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a door.pml && gcc -O2 -o pan pan.c
 *   ./pan -a -n -m1000000 -N within_bounds
 *   ./pan -r -S -N within_bounds
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
 */

#define phase_starting 0
#define phase_running 1
#define phase_failed 2
#define no_state 0

/* Spin numbers these from the last, which is 1. */
mtype:Door_state_type = { Door_Open, Door_Closed };

/* The system */
byte run_phase = phase_starting;

/* Door */
mtype:Door_state_type Door_state = no_state;
bool Door_locked = false;
short Door_timer = -1;  /* time left, or -1 */

#define running (run_phase == phase_running)
#define system_deadlocked (Door_timer == -1 && !((Door_state == Door_Closed && !Door_locked) || Door_state == Door_Closed))

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif

/* Each option is one indivisible step, so Spin stores one state for each state of the model. */
active proctype steps() {
end:
  do
  /* The objects take their initial transitions. */
  :: d_step { run_phase == phase_starting ->
       printf("step system_starts\n");
       run_phase = phase_running;
       /* Door: (initial) -> Closed */
       reach(fired_Door_initial_to_Closed);
       Door_state = Door_Closed;
     }

  :: d_step { Door_state == Door_Open && Door_timer == 0 && running ->
       printf("step Door_Open_to_Closed\n");
       /* Door: Open -> Closed on after(10 s) */
       reach(fired_Door_Open_to_Closed);
       Door_timer = -1;
       Door_state = Door_Closed;
     }

  :: d_step { Door_state == Door_Closed && !Door_locked && running ->
       printf("step Door_Closed_to_Open\n");
       /* Door: takes the input push */
       /* Door: Closed -> Open on push [!locked] */
       reach(fired_Door_Closed_to_Open);
       Door_state = Door_Open;
       Door_timer = 1;
     }

  :: d_step { Door_state == Door_Closed && running ->
       printf("step Door_Closed_to_Closed\n");
       /* Door: takes the input turnKey */
       /* Door: Closed (internal) on turnKey / locked = !locked */
       reach(fired_Door_Closed_to_Closed);
       Door_locked = !Door_locked;
     }

  /* One unit of time passes. */
  :: d_step { Door_timer != 0 && running ->
       printf("step time_passes\n");
       if
       :: Door_timer > 0 ->
          Door_timer = Door_timer - 1;
       :: else
       fi;
     }
  od
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
never within_bounds { do :: assert(run_phase != phase_failed) od }

/* deadlock-free: the system never gets stuck before every object has ended */
never deadlock_free { do :: assert(!(running && system_deadlocked)) od }

/* all-reachable: every state can be entered and every transition can fire */
/* With spin -DSURVEY and pan -N survey, each transition that can fire is printed. */

#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
  do
  ::
    d_step {
      assert(run_phase != phase_failed);
      if :: running && system_deadlocked -> reach(deadlock_free) :: else fi;
      skip
    };
  od
}
#endif
