/* dishwasher, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 60 s in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a dishwasher.pml && gcc -O2 -o pan pan.c
 *   ./pan -a -n -m1000000 -N within_bounds
 *   ./pan -r -S -N within_bounds
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
 */

#define phase_starting 0
#define phase_running 1
#define phase_failed 2
#define no_state 0
#define no_event 0

/* Spin numbers these from the last, which is 1. */
mtype:Dishwasher_state_type = { Dishwasher_Paused, Dishwasher_Running, Dishwasher_Off };
mtype:Dishwasher_Running_state_type = { Dishwasher_Finished, Dishwasher_Washing, Dishwasher_Preparing };
mtype:Dishwasher_Preparing_water_state_type = { Dishwasher_Full, Dishwasher_Filling };
mtype:Dishwasher_Preparing_heat_state_type = { Dishwasher_Hot, Dishwasher_Heating };
mtype:Dishwasher_queue_event_type = { Dishwasher_when_level_2 };

/* The system */
byte run_phase = phase_starting;

/* Dishwasher */
mtype:Dishwasher_state_type Dishwasher_state = no_state;
mtype:Dishwasher_Running_state_type Dishwasher_Running_state = no_state;
mtype:Dishwasher_Running_state_type Dishwasher_Running_history = no_state;
mtype:Dishwasher_Preparing_water_state_type Dishwasher_Preparing_water_state = no_state;
bool Dishwasher_Preparing_water_completed = false;
mtype:Dishwasher_Preparing_water_state_type Dishwasher_Preparing_water_history = no_state;
mtype:Dishwasher_Preparing_heat_state_type Dishwasher_Preparing_heat_state = no_state;
bool Dishwasher_Preparing_heat_completed = false;
mtype:Dishwasher_Preparing_heat_state_type Dishwasher_Preparing_heat_history = no_state;
bool Dishwasher_heater = false;
byte Dishwasher_level = 0;
short Dishwasher_Preparing_water_timer = -1;  /* time left, or -1 */
short Dishwasher_Preparing_heat_timer = -1;  /* time left, or -1 */
short Dishwasher_Preparing_heat_timer2 = -1;  /* time left, or -1 */
short Dishwasher_Running_timer = -1;  /* time left, or -1 */
byte Dishwasher_queue_length = 0;
mtype:Dishwasher_queue_event_type Dishwasher_queue_event[4];
bool Dishwasher_when_level_2_was_true = false;

#define running (run_phase == phase_running)
#define Dishwasher_completing ((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed))
#define Dishwasher_reacts (Dishwasher_queue_event[0] == Dishwasher_when_level_2 && Dishwasher_Preparing_water_state == Dishwasher_Filling)
#define system_quiet (!(Dishwasher_completing || Dishwasher_queue_event[0] != no_event))
#define condition_open (Dishwasher_state == Dishwasher_Paused)
#define system_deadlocked (system_quiet && Dishwasher_Preparing_water_timer == -1 && Dishwasher_Preparing_heat_timer == -1 && Dishwasher_Preparing_heat_timer2 == -1 && Dishwasher_Running_timer == -1 && !(Dishwasher_state == Dishwasher_Off || Dishwasher_state == Dishwasher_Running || (Dishwasher_Running_state != Dishwasher_Washing && Dishwasher_state == Dishwasher_Running) || Dishwasher_state == Dishwasher_Paused))

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif

byte shift;  /* 0 between steps */

#define Dishwasher_queue_put(new_event) \
  if \
  :: Dishwasher_queue_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Dishwasher_queue_event[Dishwasher_queue_length] = new_event; \
     Dishwasher_queue_length++ \
  fi

/* Removes the record at `shift`. */
inline Dishwasher_queue_take() {
  Dishwasher_queue_length--;
  do
  :: shift < Dishwasher_queue_length ->
     Dishwasher_queue_event[shift] = Dishwasher_queue_event[shift + 1];
     shift++
  :: else -> break
  od;
  Dishwasher_queue_event[shift] = 0;
  shift = 0
}

inline Dishwasher_leave_Heating() {
  Dishwasher_heater = false;
  Dishwasher_Preparing_heat_timer = -1;
  Dishwasher_Preparing_heat_timer2 = -1;
  Dishwasher_Preparing_heat_history = Dishwasher_Heating;
}

inline Dishwasher_leave_Running() {
  if
  :: Dishwasher_Running_state == Dishwasher_Preparing ->
     if
     :: Dishwasher_Preparing_water_state == Dishwasher_Filling ->
        Dishwasher_Preparing_water_timer = -1;
        Dishwasher_Preparing_water_history = Dishwasher_Filling;
     :: Dishwasher_Preparing_water_state == Dishwasher_Full ->
        Dishwasher_Preparing_water_completed = false;
        Dishwasher_Preparing_water_history = Dishwasher_Full;
     :: else
     fi;
     Dishwasher_Preparing_water_state = no_state;
     if
     :: Dishwasher_Preparing_heat_state == Dishwasher_Heating ->
        Dishwasher_leave_Heating();
     :: Dishwasher_Preparing_heat_state == Dishwasher_Hot ->
        Dishwasher_Preparing_heat_completed = false;
        Dishwasher_Preparing_heat_history = Dishwasher_Hot;
     :: else
     fi;
     Dishwasher_Preparing_heat_state = no_state;
     Dishwasher_Running_history = Dishwasher_Preparing;
  :: Dishwasher_Running_state == Dishwasher_Washing ->
     Dishwasher_level = 0;
     Dishwasher_Running_timer = -1;
     Dishwasher_Running_history = Dishwasher_Washing;
  :: else
  fi;
  Dishwasher_Running_state = no_state;
}

inline Dishwasher_pass_initial() {
  /* Dishwasher: (initial) -> Filling */
  reach(fired_Dishwasher_initial_to_Filling);
  Dishwasher_Preparing_water_state = Dishwasher_Filling;
  Dishwasher_Preparing_water_history = no_state;
  Dishwasher_Preparing_water_timer = 1;
}

inline Dishwasher_enter_Heating() {
  Dishwasher_Preparing_heat_state = Dishwasher_Heating;
  Dishwasher_Preparing_heat_history = no_state;
  Dishwasher_heater = true;
  Dishwasher_Preparing_heat_timer = 3;
  Dishwasher_Preparing_heat_timer2 = 4;
}

inline Dishwasher_pass_initial_2() {
  /* Dishwasher: (initial) -> Preparing */
  reach(fired_Dishwasher_initial_to_Preparing);
  Dishwasher_Running_state = Dishwasher_Preparing;
  Dishwasher_Running_history = no_state;
  Dishwasher_pass_initial();
  /* Dishwasher: (initial) -> Heating */
  reach(fired_Dishwasher_initial_to_Heating);
  Dishwasher_enter_Heating();
}

inline Dishwasher_watch_when_level_2() {
  if
  :: Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true ->
     Dishwasher_queue_put(Dishwasher_when_level_2);
  :: else
  fi;
  Dishwasher_when_level_2_was_true = Dishwasher_level == 2;
}

/* Each option is one indivisible step, so Spin stores one state for each state of the model. */
active proctype steps() {
end:
  do
  /* The objects take their initial transitions. */
  :: d_step { run_phase == phase_starting ->
       printf("step system_starts\n");
       run_phase = phase_running;
       Dishwasher_when_level_2_was_true = Dishwasher_level == 2;
       /* Dishwasher: (initial) -> Off */
       reach(fired_Dishwasher_initial_to_Off);
       Dishwasher_state = Dishwasher_Off;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished && running ->
       printf("step Dishwasher_Running_to_Off\n");
       /* Dishwasher: Running -> Off */
       reach(fired_Dishwasher_Running_to_Off);
       Dishwasher_leave_Running();
       Dishwasher_state = Dishwasher_Off;
       Dishwasher_watch_when_level_2();
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed && Dishwasher_Preparing_heat_state == Dishwasher_Hot && running ->
       printf("step Dishwasher_Full_to_Washing\n");
       /* Dishwasher: Full -> (fork/join) */
       reach(fired_Dishwasher_Full_to_fork_join);
       /* Dishwasher: Hot -> (fork/join) */
       reach(fired_Dishwasher_Hot_to_fork_join);
       /* Dishwasher: (fork/join) -> Washing */
       reach(fired_Dishwasher_fork_join_to_Washing);
       Dishwasher_Preparing_water_completed = false;
       Dishwasher_Preparing_water_history = Dishwasher_Full;
       Dishwasher_Preparing_water_state = no_state;
       Dishwasher_Preparing_heat_completed = false;
       Dishwasher_Preparing_heat_history = Dishwasher_Hot;
       Dishwasher_Preparing_heat_state = no_state;
       Dishwasher_Running_history = Dishwasher_Preparing;
       Dishwasher_Running_state = Dishwasher_Washing;
       Dishwasher_Running_history = no_state;
       Dishwasher_Running_timer = 5;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed && Dishwasher_Preparing_heat_state != Dishwasher_Hot && running ->
       printf("step Dishwasher_stays_in_Full\n");
       /* Dishwasher: stays in Full on completion, as the join is not ready */
       Dishwasher_Preparing_water_completed = false;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed && Dishwasher_Preparing_water_state == Dishwasher_Full && running ->
       printf("step Dishwasher_Hot_to_Washing\n");
       /* Dishwasher: Full -> (fork/join) */
       reach(fired_Dishwasher_Full_to_fork_join);
       /* Dishwasher: Hot -> (fork/join) */
       reach(fired_Dishwasher_Hot_to_fork_join);
       /* Dishwasher: (fork/join) -> Washing */
       reach(fired_Dishwasher_fork_join_to_Washing);
       Dishwasher_Preparing_water_completed = false;
       Dishwasher_Preparing_water_history = Dishwasher_Full;
       Dishwasher_Preparing_water_state = no_state;
       Dishwasher_Preparing_heat_completed = false;
       Dishwasher_Preparing_heat_history = Dishwasher_Hot;
       Dishwasher_Preparing_heat_state = no_state;
       Dishwasher_Running_history = Dishwasher_Preparing;
       Dishwasher_Running_state = Dishwasher_Washing;
       Dishwasher_Running_history = no_state;
       Dishwasher_Running_timer = 5;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed && Dishwasher_Preparing_water_state != Dishwasher_Full && running ->
       printf("step Dishwasher_stays_in_Hot\n");
       /* Dishwasher: stays in Hot on completion, as the join is not ready */
       Dishwasher_Preparing_heat_completed = false;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_water_state == Dishwasher_Filling && Dishwasher_Preparing_water_timer == 0 && !Dishwasher_completing && Dishwasher_level < 2 && running ->
       printf("step Dishwasher_Filling_to_Filling\n");
       /* Dishwasher: Filling -> Filling on after(1 min) [level < 2] / level++ */
       reach(fired_Dishwasher_Filling_to_Filling);
       Dishwasher_Preparing_water_timer = -1;
       Dishwasher_Preparing_water_history = Dishwasher_Filling;
       Dishwasher_level = Dishwasher_level + 1;
       Dishwasher_Preparing_water_state = Dishwasher_Filling;
       Dishwasher_Preparing_water_history = no_state;
       Dishwasher_Preparing_water_timer = 1;
       Dishwasher_watch_when_level_2();
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_water_state == Dishwasher_Filling && Dishwasher_Preparing_water_timer == 0 && !Dishwasher_completing && Dishwasher_level >= 2 && running ->
       printf("step Dishwasher_stays_in_Filling\n");
       /* Dishwasher: stays in Filling on after(1 min), as no guard holds */
       Dishwasher_Preparing_water_timer = -1;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer == 0 && !Dishwasher_completing && running ->
       printf("step Dishwasher_Heating_to_Hot\n");
       /* Dishwasher: Heating -> Hot on after(3 min) [thermostat has closed] */
       reach(fired_Dishwasher_Heating_to_Hot);
       Dishwasher_leave_Heating();
       Dishwasher_Preparing_heat_state = Dishwasher_Hot;
       Dishwasher_Preparing_heat_history = no_state;
       Dishwasher_Preparing_heat_completed = true;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer == 0 && !Dishwasher_completing && running ->
       printf("step Dishwasher_stays_in_Heating\n");
       /* Dishwasher: stays in Heating on after(3 min), as no guard holds */
       Dishwasher_Preparing_heat_timer = -1;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer2 == 0 && !Dishwasher_completing && running ->
       printf("step Dishwasher_Heating_to_Hot_2\n");
       /* Dishwasher: Heating -> Hot on after(4 min) */
       reach(fired_Dishwasher_Heating_to_Hot_2);
       Dishwasher_leave_Heating();
       Dishwasher_Preparing_heat_state = Dishwasher_Hot;
       Dishwasher_Preparing_heat_history = no_state;
       Dishwasher_Preparing_heat_completed = true;
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Washing && Dishwasher_Running_timer == 0 && !Dishwasher_completing && running ->
       printf("step Dishwasher_Washing_to_Finished\n");
       /* Dishwasher: Washing -> Finished on after(5 min) */
       reach(fired_Dishwasher_Washing_to_Finished);
       Dishwasher_level = 0;
       Dishwasher_Running_timer = -1;
       Dishwasher_Running_history = Dishwasher_Washing;
       Dishwasher_Running_state = Dishwasher_Finished;
       Dishwasher_Running_history = no_state;
       Dishwasher_watch_when_level_2();
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_queue_event[0] == Dishwasher_when_level_2 && !Dishwasher_completing && Dishwasher_Preparing_water_state == Dishwasher_Filling && running ->
       printf("step Dishwasher_Filling_to_Full\n");
       Dishwasher_queue_take();
       /* Dishwasher: Filling -> Full on when(level == 2) */
       reach(fired_Dishwasher_Filling_to_Full);
       Dishwasher_Preparing_water_timer = -1;
       Dishwasher_Preparing_water_history = Dishwasher_Filling;
       Dishwasher_Preparing_water_state = Dishwasher_Full;
       Dishwasher_Preparing_water_history = no_state;
       Dishwasher_Preparing_water_completed = true;
     }

  :: d_step { Dishwasher_queue_event[0] != no_event && !Dishwasher_completing && !Dishwasher_reacts && running ->
       printf("step Dishwasher_drops_event\n");
       /* Dishwasher: drops the event, as it fires no transition */
       Dishwasher_queue_take();
     }

  :: d_step { Dishwasher_state == Dishwasher_Off && system_quiet && running ->
       printf("step Dishwasher_Off_to_Running\n");
       /* Dishwasher: takes the input switchOn */
       /* Dishwasher: Off -> Running on switchOn */
       reach(fired_Dishwasher_Off_to_Running);
       Dishwasher_state = Dishwasher_Running;
       Dishwasher_pass_initial_2();
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && system_quiet && running ->
       printf("step Dishwasher_Running_to_Paused\n");
       /* Dishwasher: takes the input doorOpened */
       /* Dishwasher: Running -> Paused on doorOpened */
       reach(fired_Dishwasher_Running_to_Paused);
       Dishwasher_leave_Running();
       Dishwasher_state = Dishwasher_Paused;
       Dishwasher_watch_when_level_2();
     }

  :: d_step { Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state != Dishwasher_Washing && system_quiet && running ->
       printf("step Dishwasher_Running_to_Off_2\n");
       /* Dishwasher: takes the input cancel */
       /* Dishwasher: Running -> Off on cancel / level = 0 */
       reach(fired_Dishwasher_Running_to_Off_2);
       Dishwasher_leave_Running();
       Dishwasher_level = 0;
       Dishwasher_state = Dishwasher_Off;
       Dishwasher_watch_when_level_2();
     }

  :: d_step { Dishwasher_state == Dishwasher_Paused && system_quiet && running ->
       printf("step Dishwasher_Paused_to_deep_history\n");
       /* Dishwasher: takes the input doorClosed */
       /* Dishwasher: Paused -> (deep history) on doorClosed */
       reach(fired_Dishwasher_Paused_to_deep_history);
       Dishwasher_state = Dishwasher_Running;
       if
       :: Dishwasher_Running_history == Dishwasher_Preparing ->
          Dishwasher_Running_state = Dishwasher_Preparing;
          Dishwasher_Running_history = no_state;
          if
          :: Dishwasher_Preparing_water_history == Dishwasher_Filling ->
             Dishwasher_Preparing_water_state = Dishwasher_Filling;
             Dishwasher_Preparing_water_history = no_state;
             Dishwasher_Preparing_water_timer = 1;
          :: Dishwasher_Preparing_water_history == Dishwasher_Full ->
             Dishwasher_Preparing_water_state = Dishwasher_Full;
             Dishwasher_Preparing_water_history = no_state;
             Dishwasher_Preparing_water_completed = true;
          :: else ->
             Dishwasher_pass_initial();
          fi;
          if
          :: Dishwasher_Preparing_heat_history == Dishwasher_Heating ->
             Dishwasher_enter_Heating();
          :: Dishwasher_Preparing_heat_history == Dishwasher_Hot ->
             Dishwasher_Preparing_heat_state = Dishwasher_Hot;
             Dishwasher_Preparing_heat_history = no_state;
             Dishwasher_Preparing_heat_completed = true;
          :: else ->
             /* Dishwasher: (initial) -> Heating */
             reach(fired_Dishwasher_initial_to_Heating);
             Dishwasher_enter_Heating();
          fi;
       :: Dishwasher_Running_history == Dishwasher_Washing ->
          Dishwasher_Running_state = Dishwasher_Washing;
          Dishwasher_Running_history = no_state;
          Dishwasher_Running_timer = 5;
       :: else ->
          Dishwasher_pass_initial_2();
       fi;
     }

  /* One unit of time passes. */
  :: d_step { system_quiet && !(Dishwasher_Preparing_water_timer == 0 || Dishwasher_Preparing_heat_timer == 0 || Dishwasher_Preparing_heat_timer2 == 0 || Dishwasher_Running_timer == 0) && running ->
       printf("step time_passes\n");
       if
       :: Dishwasher_Preparing_water_timer > 0 ->
          Dishwasher_Preparing_water_timer = Dishwasher_Preparing_water_timer - 1;
       :: else
       fi;
       if
       :: Dishwasher_Preparing_heat_timer > 0 ->
          Dishwasher_Preparing_heat_timer = Dishwasher_Preparing_heat_timer - 1;
       :: else
       fi;
       if
       :: Dishwasher_Preparing_heat_timer2 > 0 ->
          Dishwasher_Preparing_heat_timer2 = Dishwasher_Preparing_heat_timer2 - 1;
       :: else
       fi;
       if
       :: Dishwasher_Running_timer > 0 ->
          Dishwasher_Running_timer = Dishwasher_Running_timer - 1;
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

/* safe: AG (open -> !Dishwasher.heater) */
never safe { do :: assert(!(running && !(!condition_open || !Dishwasher_heater))) od }

/* washes: EF Dishwasher in Washing */
/* It holds if Spin finds an error here; the trail is the witness. */
never washes { do :: assert(!(running && Dishwasher_Running_state == Dishwasher_Washing)) od }

#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
  do
  ::
    d_step {
      assert(run_phase != phase_failed);
      if :: running && system_deadlocked -> reach(deadlock_free) :: else fi;
      if :: running && !(!condition_open || !Dishwasher_heater) -> reach(safe) :: else fi;
      if :: running && Dishwasher_Running_state == Dishwasher_Washing -> reach(washes) :: else fi;
      skip
    };
  od
}
#endif
