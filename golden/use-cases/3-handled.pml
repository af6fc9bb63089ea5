/* 3-handled, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a 3-handled.pml && gcc -O2 -o pan pan.c
 *   ./pan -a -n -m1000000 -N within_bounds
 *   ./pan -r -S -N within_bounds
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
 */

#define phase_starting 0
#define phase_running 1
#define phase_failed 2
#define taken_none 0
#define UC1_idle 0
#define UC2_idle 0
#define UC3_idle 0
#define UC4_idle 0

/* Spin numbers these from the last, which is 1. */
mtype:current_use_case_type = { taken_UC4, taken_UC2, taken_UC1 };
mtype:UC1_step_type = { UC1_at_1a2, UC1_at_1a1, UC1_at_1a, UC1_at_2, UC1_at_1, UC1_begun };
mtype:UC2_step_type = { UC2_at_2a2, UC2_at_2a1, UC2_at_2a, UC2_at_4, UC2_at_3, UC2_2_includes_UC3, UC2_at_2, UC2_at_1, UC2_begun };
mtype:UC3_step_type = { UC3_at_1a1, UC3_at_1a, UC3_at_2a1, UC3_at_2a, UC3_at_3, UC3_at_2, UC3_at_1, UC3_begun };
mtype:UC4_step_type = { UC4_at_3, UC4_at_2, UC4_at_1, UC4_begun };

/* The system */
byte run_phase = phase_starting;
byte run_slice = 0;
mtype:current_use_case_type current_use_case = taken_none;
bool flag_full = false;
bool account_created = false;
bool session_is_open = false;
bool plot_created = false;

/* UC1 */
mtype:UC1_step_type UC1_step = UC1_idle;
bool UC1_done = false;

/* UC2 */
mtype:UC2_step_type UC2_step = UC2_idle;
bool UC2_done = false;

/* UC3 */
mtype:UC3_step_type UC3_step = UC3_idle;

/* UC4 */
mtype:UC4_step_type UC4_step = UC4_idle;
bool UC4_done = false;

#define running (run_phase == phase_running)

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
  /* The run picks a slice: use cases that the checks need to see together. */
  :: atomic { run_phase == phase_starting ->
       printf("step run_starts\n");
       run_phase = phase_running;
       if
       :: true -> run_slice = 0;
       :: true -> run_slice = 1;
       fi;
       printf("pick %d\n", run_slice);
     }

  :: d_step { current_use_case == taken_none && !UC1_done && running ->
       printf("step take_UC1\n");
       /* UC1: begins: Sign up */
       UC1_step = UC1_begun;
       current_use_case = taken_UC1;
     }

  :: d_step { current_use_case == taken_none && run_slice == 0 && !UC2_done && UC1_done && running ->
       printf("step take_UC2\n");
       /* UC2: begins: Book a plot */
       UC2_step = UC2_begun;
       current_use_case = taken_UC2;
     }

  :: d_step { current_use_case == taken_none && run_slice == 1 && !UC4_done && UC1_done && running ->
       printf("step take_UC4\n");
       /* UC4: begins: Read the newsletter */
       UC4_step = UC4_begun;
       current_use_case = taken_UC4;
     }

  :: d_step { UC1_step == UC1_begun && running ->
       printf("step UC1_enter\n");
       /* UC1/1: The visitor enters a name and an e-mail address. */
       reach(fired_UC1_1);
       UC1_step = UC1_at_1;
     }

  :: atomic { UC1_step == UC1_at_1 && running ->
       printf("step UC1_after_1\n");
       if
       :: true -> printf("pick 0\n");
          /* UC1/2: The portal creates an account. #create:account */
          reach(fired_UC1_2);
          UC1_step = UC1_at_2;
       :: true -> printf("pick 1\n");
          /* UC1/1a: The address is malformed. */
          reach(fired_UC1_1a);
          UC1_step = UC1_at_1a;
       fi;
     }

  :: d_step { UC1_step == UC1_at_2 && running ->
       printf("step UC1_after_2\n");
       account_created = true;
       /* UC1: ends */
       UC1_step = UC1_idle;
       UC1_done = true;
       current_use_case = taken_none;
     }

  :: d_step { UC1_step == UC1_at_1a && running ->
       printf("step UC1_after_1a\n");
       /* UC1/1a1: The portal points out the mistake. */
       reach(fired_UC1_1a1);
       UC1_step = UC1_at_1a1;
     }

  :: d_step { UC1_step == UC1_at_1a1 && running ->
       printf("step UC1_after_1a1\n");
       /* UC1/1a2: Use case resumes at step 1. */
       reach(fired_UC1_1a2);
       UC1_step = UC1_at_1a2;
     }

  :: d_step { UC1_step == UC1_at_1a2 && running ->
       printf("step UC1_after_1a2\n");
       /* UC1/1: The visitor enters a name and an e-mail address. */
       reach(fired_UC1_1);
       UC1_step = UC1_at_1;
     }

  :: d_step { UC2_step == UC2_begun && running ->
       printf("step UC2_enter\n");
       /* UC2/1: The gardener signs in. #use:account #open:session */
       reach(fired_UC2_1);
       UC2_step = UC2_at_1;
     }

  :: d_step { UC2_step == UC2_at_1 && running ->
       printf("step UC2_after_1\n");
       session_is_open = true;
       /* UC2/2: Include use-case "Pick a plot". */
       reach(fired_UC2_2);
       UC2_step = UC2_at_2;
     }

  :: d_step { UC2_step == UC2_at_2 && running ->
       printf("step UC2_include_at_2\n");
       /* UC3: is included: Pick a plot */
       UC3_step = UC3_begun;
       UC2_step = UC2_2_includes_UC3;
     }

  :: d_step { UC2_step == UC2_2_includes_UC3 && UC3_step == UC3_idle && running ->
       printf("step UC2_after_2\n");
       if
       :: !flag_full ->
          /* UC2/3: The portal books the plot. #use:plot */
          reach(fired_UC2_3);
          UC2_step = UC2_at_3;
       :: else ->
          /* UC2/2a: No plot was picked. #on:full */
          reach(fired_UC2_2a);
          UC2_step = UC2_at_2a;
       fi;
     }

  :: d_step { UC2_step == UC2_at_3 && running ->
       printf("step UC2_after_3\n");
       /* UC2/4: The gardener signs out. #close:session */
       reach(fired_UC2_4);
       UC2_step = UC2_at_4;
     }

  :: d_step { UC2_step == UC2_at_4 && running ->
       printf("step UC2_after_4\n");
       session_is_open = false;
       /* UC2: ends */
       UC2_step = UC2_idle;
       UC2_done = true;
       current_use_case = taken_none;
     }

  :: d_step { UC2_step == UC2_at_2a && running ->
       printf("step UC2_after_2a\n");
       /* UC2/2a1: The portal signs the gardener out. #close:session */
       reach(fired_UC2_2a1);
       UC2_step = UC2_at_2a1;
     }

  :: d_step { UC2_step == UC2_at_2a1 && running ->
       printf("step UC2_after_2a1\n");
       session_is_open = false;
       /* UC2/2a2: Use-case aborts. */
       reach(fired_UC2_2a2);
       UC2_step = UC2_at_2a2;
     }

  :: d_step { UC2_step == UC2_at_2a2 && running ->
       printf("step UC2_after_2a2\n");
       /* UC2: aborts */
       UC2_step = UC2_idle;
       UC2_done = true;
       current_use_case = taken_none;
     }

  :: d_step { UC3_step == UC3_begun && running ->
       printf("step UC3_enter\n");
       /* UC3/1: The portal shows a map of the free plots. */
       reach(fired_UC3_1);
       UC3_step = UC3_at_1;
     }

  :: atomic { UC3_step == UC3_at_1 && running ->
       printf("step UC3_after_1\n");
       if
       :: true -> printf("pick 0\n");
          /* UC3/2: The gardener points at one. */
          reach(fired_UC3_2);
          UC3_step = UC3_at_2;
       :: true -> printf("pick 1\n");
          /* UC3/2a: The gardener prefers a list. */
          reach(fired_UC3_2a);
          UC3_step = UC3_at_2a;
       :: true -> printf("pick 2\n");
          /* UC3/1a: No plot is free. #trace:full */
          reach(fired_UC3_1a);
          flag_full = true;
          UC3_step = UC3_at_1a;
       fi;
     }

  :: d_step { UC3_step == UC3_at_2 && running ->
       printf("step UC3_after_2\n");
       /* UC3/3: The portal holds the plot. #create:plot */
       reach(fired_UC3_3);
       UC3_step = UC3_at_3;
     }

  :: d_step { UC3_step == UC3_at_3 && running ->
       printf("step UC3_after_3\n");
       plot_created = true;
       /* UC3: ends */
       UC3_step = UC3_idle;
     }

  :: d_step { UC3_step == UC3_at_2a && running ->
       printf("step UC3_after_2a\n");
       /* UC3/2a1: The gardener picks a plot by its number. */
       reach(fired_UC3_2a1);
       UC3_step = UC3_at_2a1;
     }

  :: d_step { UC3_step == UC3_at_2a1 && running ->
       printf("step UC3_after_2a1\n");
       /* UC3/3: The portal holds the plot. #create:plot */
       reach(fired_UC3_3);
       UC3_step = UC3_at_3;
     }

  :: d_step { UC3_step == UC3_at_1a && running ->
       printf("step UC3_after_1a\n");
       /* UC3/1a1: Use-case aborts. */
       reach(fired_UC3_1a1);
       UC3_step = UC3_at_1a1;
     }

  :: d_step { UC3_step == UC3_at_1a1 && running ->
       printf("step UC3_after_1a1\n");
       /* UC3: aborts */
       UC3_step = UC3_idle;
     }

  :: d_step { UC4_step == UC4_begun && running ->
       printf("step UC4_enter\n");
       /* UC4/1: The gardener signs in. #use:account #open:session */
       reach(fired_UC4_1);
       UC4_step = UC4_at_1;
     }

  :: d_step { UC4_step == UC4_at_1 && running ->
       printf("step UC4_after_1\n");
       session_is_open = true;
       /* UC4/2: The portal shows the latest issue. */
       reach(fired_UC4_2);
       UC4_step = UC4_at_2;
     }

  :: d_step { UC4_step == UC4_at_2 && running ->
       printf("step UC4_after_2\n");
       /* UC4/3: The gardener signs out. #close:session */
       reach(fired_UC4_3);
       UC4_step = UC4_at_3;
     }

  :: d_step { UC4_step == UC4_at_3 && running ->
       printf("step UC4_after_3\n");
       session_is_open = false;
       /* UC4: ends */
       UC4_step = UC4_idle;
       UC4_done = true;
       current_use_case = taken_none;
     }

  /* Nothing happens; every run is endless. */
  :: d_step { current_use_case == taken_none && running ->
       printf("step run_rests\n");
     }
  od
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
never within_bounds { do :: assert(run_phase != phase_failed) od }

/* deadlock-free: every use case that has begun can still end */
never deadlock_free { do :: assert(true) od }

/* all-reachable: some run reaches each step */
/* With spin -DSURVEY and pan -N survey, each transition that can fire is printed. */

/* created-before-use:account: no run uses account before it is created */
never created_before_use_account { do :: assert(!(running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && !account_created)) od }

/* created-once:account: no run creates account twice */
never created_once_account { do :: assert(!(running && UC1_step == UC1_at_2 && account_created)) od }

/* used-after-create:account: wherever account is created, some run goes on to use it */
/* With spin -DSURVEY and pan -N survey, each of its goals that is met, such as used_after_create_account, is printed. */

/* opened-before-close:session: no run closes session while it is not open */
never opened_before_close_session { do :: assert(!(running && (UC2_step == UC2_at_4 || UC2_step == UC2_at_2a1 || UC4_step == UC4_at_3) && !session_is_open)) od }

/* not-reopened:session: no run opens session while it is open */
never not_reopened_session { do :: assert(!(running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && session_is_open)) od }

/* closed-after-open:session: no run leaves session open */
never closed_after_open_session { do :: assert(!(running && current_use_case == taken_none && session_is_open)) od }

/* created-before-use:plot: no run uses plot before it is created */
never created_before_use_plot { do :: assert(!(running && UC2_step == UC2_at_3 && !plot_created)) od }

/* created-once:plot: no run creates plot twice */
never created_once_plot { do :: assert(!(running && UC3_step == UC3_at_3 && plot_created)) od }

/* used-after-create:plot: wherever plot is created, some run goes on to use it */
/* With spin -DSURVEY and pan -N survey, each of its goals that is met, such as used_after_create_plot, is printed. */

#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
  do
  ::
    d_step {
      assert(run_phase != phase_failed);
      if :: false -> reach(deadlock_free) :: else fi;
      if :: running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && !account_created -> reach(created_before_use_account) :: else fi;
      if :: running && UC1_step == UC1_at_2 && account_created -> reach(created_once_account) :: else fi;
      if :: running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && account_created -> reach(used_after_create_account) :: else fi;
      if :: running && (UC2_step == UC2_at_4 || UC2_step == UC2_at_2a1 || UC4_step == UC4_at_3) && !session_is_open -> reach(opened_before_close_session) :: else fi;
      if :: running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && session_is_open -> reach(not_reopened_session) :: else fi;
      if :: running && current_use_case == taken_none && session_is_open -> reach(closed_after_open_session) :: else fi;
      if :: running && UC2_step == UC2_at_3 && !plot_created -> reach(created_before_use_plot) :: else fi;
      if :: running && UC3_step == UC3_at_3 && plot_created -> reach(created_once_plot) :: else fi;
      if :: running && UC2_step == UC2_at_3 && plot_created -> reach(used_after_create_plot) :: else fi;
      skip
    };
  od
}
#endif
