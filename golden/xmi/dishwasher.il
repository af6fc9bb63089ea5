/* dishwasher, translated by umlcheck. Change the model, not this file.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

dishwasher_model {
  const phase_starting = 0;
  const phase_running = 1;
  const phase_failed = 2;
  const no_state = 0;
  const Dishwasher_Off = 1;
  const Dishwasher_Running = 2;
  const Dishwasher_Paused = 3;
  const Dishwasher_Preparing = 1;
  const Dishwasher_Washing = 2;
  const Dishwasher_Finished = 3;
  const Dishwasher_Filling = 1;
  const Dishwasher_Full = 2;
  const Dishwasher_Heating = 1;
  const Dishwasher_Hot = 2;
  const no_event = 0;
  const Dishwasher_when_level_2 = 1;
  const fired_Dishwasher_initial_to_Off = 1;
  const fired_Dishwasher_Running_to_Off = 2;
  const fired_Dishwasher_Full_to_fork_join = 3;
  const fired_Dishwasher_Hot_to_fork_join = 4;
  const fired_Dishwasher_fork_join_to_Washing = 5;
  const fired_Dishwasher_Filling_to_Filling = 6;
  const fired_Dishwasher_Heating_to_Hot = 7;
  const fired_Dishwasher_Heating_to_Hot_2 = 8;
  const fired_Dishwasher_Washing_to_Finished = 9;
  const fired_Dishwasher_Filling_to_Full = 10;
  const fired_Dishwasher_Off_to_Running = 11;
  const fired_Dishwasher_initial_to_Preparing = 12;
  const fired_Dishwasher_initial_to_Filling = 13;
  const fired_Dishwasher_initial_to_Heating = 14;
  const fired_Dishwasher_Running_to_Paused = 15;
  const fired_Dishwasher_Running_to_Off_2 = 16;
  const fired_Dishwasher_Paused_to_deep_history = 17;
  const ticking = 6;

  buffer int Dishwasher_queue size = 4;
  /* The system */
  var int run_phase;
  var bool busy;  /* the lock: a step is under way */
  var int fired;  /* the last transition that fired */
  /* Dishwasher */
  var int Dishwasher_state;
  var int Dishwasher_Running_state;
  var int Dishwasher_Running_history;
  var int Dishwasher_Preparing_water_state;
  var bool Dishwasher_Preparing_water_completed;
  var int Dishwasher_Preparing_water_history;
  var int Dishwasher_Preparing_heat_state;
  var bool Dishwasher_Preparing_heat_completed;
  var int Dishwasher_Preparing_heat_history;
  var bool Dishwasher_heater;
  var int Dishwasher_level;
  var int Dishwasher_Preparing_water_timer;
  var int Dishwasher_Preparing_heat_timer;
  var int Dishwasher_Preparing_heat_timer2;
  var int Dishwasher_Running_timer;
  var bool Dishwasher_when_level_2_was_true;

  define running = run_phase == phase_running;
  define Dishwasher_completing = (Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed);
  define Dishwasher_reacts = peek(Dishwasher_queue, 0) == Dishwasher_when_level_2 && Dishwasher_Preparing_water_state == Dishwasher_Filling;
  define system_quiet = !(Dishwasher_completing || peek(Dishwasher_queue, 0) != no_event);
  define condition_open = Dishwasher_state == Dishwasher_Paused;
  define system_deadlocked = system_quiet && Dishwasher_Preparing_water_timer == -1 && Dishwasher_Preparing_heat_timer == -1 && Dishwasher_Preparing_heat_timer2 == -1 && Dishwasher_Running_timer == -1 && !(Dishwasher_state == Dishwasher_Off || Dishwasher_state == Dishwasher_Running || (Dishwasher_Running_state != Dishwasher_Washing && Dishwasher_state == Dishwasher_Running) || Dishwasher_state == Dishwasher_Paused);

  process Dishwasher {
    stateset not_started, Off, Running, Paused, from_Running, from_Running_2, from_Running_3, from_Running_4, from_Running_5, from_Running_6, from_Running_7, from_Running_8, from_Running_9, from_Running_10, from_Running_11, from_Running_12, from_Off, from_Off_2, from_Off_3, from_Running_13, from_Running_14, from_Running_15, from_Running_16, from_Running_17, from_Running_18, from_Running_19, from_Running_20, from_Running_21, from_Running_22, from_Running_23, from_Running_24, from_Paused, from_Paused_2, from_Paused_3, from_Paused_4, from_Paused_5;
    to not_started: { }
    from not_started to Off:
      when (!busy && Dishwasher_state == Dishwasher_Off) delay [0,0]:urgent { }
    /* Dishwasher: Running -> Off */
    from Running to from_Running:
      when (!busy && running && Dishwasher_Running_state == Dishwasher_Finished) delay [0,0]:urgent { fired = fired_Dishwasher_Running_to_Off; busy = true; }
    from from_Running to from_Running_3:
      when (Dishwasher_Running_state == Dishwasher_Preparing) delay [0,0]:urgent { }
    from from_Running_3 to from_Running_4:
      when (Dishwasher_Preparing_water_state == Dishwasher_Filling) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; }
    from from_Running_3 to from_Running_4:
      when (Dishwasher_Preparing_water_state == Dishwasher_Full) delay [0,0]:urgent { Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; }
    from from_Running_3 to from_Running_4:
      when (!(Dishwasher_Preparing_water_state == Dishwasher_Filling || Dishwasher_Preparing_water_state == Dishwasher_Full)) delay [0,0]:urgent { }
    from from_Running_4 to from_Running_5:
      delay [0,0]:urgent { Dishwasher_Preparing_water_state = no_state; }
    from from_Running_5 to from_Running_2:
      when (Dishwasher_Preparing_heat_state == Dishwasher_Heating) delay [0,0]:urgent { Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_5 to from_Running_2:
      when (Dishwasher_Preparing_heat_state == Dishwasher_Hot) delay [0,0]:urgent { Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_5 to from_Running_2:
      when (!(Dishwasher_Preparing_heat_state == Dishwasher_Heating || Dishwasher_Preparing_heat_state == Dishwasher_Hot)) delay [0,0]:urgent { Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running to from_Running_2:
      when (Dishwasher_Running_state == Dishwasher_Washing) delay [0,0]:urgent { Dishwasher_level = 0; Dishwasher_Running_timer = -1; Dishwasher_Running_history = Dishwasher_Washing; }
    from from_Running to from_Running_2:
      when (!(Dishwasher_Running_state == Dishwasher_Preparing || Dishwasher_Running_state == Dishwasher_Washing)) delay [0,0]:urgent { }
    from from_Running_2 to from_Running_6:
      delay [0,0]:urgent { Dishwasher_Running_state = no_state; Dishwasher_state = Dishwasher_Off; }
    from from_Running_6 to Off:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { run_phase = (len(Dishwasher_queue) == 4 ? phase_failed : run_phase); put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    from from_Running_6 to Off:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: Full -> (fork/join) */
    from Running to from_Running_7:
      when (!busy && running && Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed && Dishwasher_Preparing_heat_state == Dishwasher_Hot) delay [0,0]:urgent { fired = fired_Dishwasher_Full_to_fork_join; busy = true; }
    /* Dishwasher: Hot -> (fork/join) */
    from from_Running_7 to from_Running_8:
      delay [0,0]:urgent { fired = fired_Dishwasher_Hot_to_fork_join; }
    /* Dishwasher: (fork/join) -> Washing */
    from from_Running_8 to Running:
      delay [0,0]:urgent { fired = fired_Dishwasher_fork_join_to_Washing; Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; Dishwasher_Preparing_water_state = no_state; Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; Dishwasher_Running_state = Dishwasher_Washing; Dishwasher_Running_history = no_state; Dishwasher_Running_timer = 5; busy = false; }
    /* Dishwasher: stays in Full on completion, as the join is not ready */
    from Running to Running:
      when (!busy && running && Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed && Dishwasher_Preparing_heat_state != Dishwasher_Hot) delay [0,0]:urgent { Dishwasher_Preparing_water_completed = false; }
    /* Dishwasher: Full -> (fork/join) */
    from Running to from_Running_9:
      when (!busy && running && Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed && Dishwasher_Preparing_water_state == Dishwasher_Full) delay [0,0]:urgent { fired = fired_Dishwasher_Full_to_fork_join; busy = true; }
    /* Dishwasher: Hot -> (fork/join) */
    from from_Running_9 to from_Running_10:
      delay [0,0]:urgent { fired = fired_Dishwasher_Hot_to_fork_join; }
    /* Dishwasher: (fork/join) -> Washing */
    from from_Running_10 to Running:
      delay [0,0]:urgent { fired = fired_Dishwasher_fork_join_to_Washing; Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; Dishwasher_Preparing_water_state = no_state; Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; Dishwasher_Running_state = Dishwasher_Washing; Dishwasher_Running_history = no_state; Dishwasher_Running_timer = 5; busy = false; }
    /* Dishwasher: stays in Hot on completion, as the join is not ready */
    from Running to Running:
      when (!busy && running && Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed && Dishwasher_Preparing_water_state != Dishwasher_Full) delay [0,0]:urgent { Dishwasher_Preparing_heat_completed = false; }
    /* Dishwasher: Filling -> Filling on after(1 min) [level < 2] / level++ */
    from Running to from_Running_11:
      when (!busy && running && Dishwasher_Preparing_water_state == Dishwasher_Filling && Dishwasher_Preparing_water_timer == 0 && !Dishwasher_completing && Dishwasher_level < 2) delay [0,0]:urgent { fired = fired_Dishwasher_Filling_to_Filling; Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; Dishwasher_level = Dishwasher_level + 1; Dishwasher_Preparing_water_state = Dishwasher_Filling; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_timer = 1; busy = true; }
    from from_Running_11 to Running:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { run_phase = (len(Dishwasher_queue) == 4 ? phase_failed : run_phase); put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    from from_Running_11 to Running:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: stays in Filling on after(1 min), as no guard holds */
    from Running to Running:
      when (!busy && running && Dishwasher_Preparing_water_state == Dishwasher_Filling && Dishwasher_Preparing_water_timer == 0 && !Dishwasher_completing && Dishwasher_level >= 2) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = -1; }
    /* Dishwasher: Heating -> Hot on after(3 min) [thermostat has closed] */
    from Running to Running:
      when (!busy && running && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer == 0 && !Dishwasher_completing) delay [0,0]:urgent { fired = fired_Dishwasher_Heating_to_Hot; Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Hot; Dishwasher_Preparing_heat_history = no_state; Dishwasher_Preparing_heat_completed = true; }
    /* Dishwasher: stays in Heating on after(3 min), as no guard holds */
    from Running to Running:
      when (!busy && running && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer == 0 && !Dishwasher_completing) delay [0,0]:urgent { Dishwasher_Preparing_heat_timer = -1; }
    /* Dishwasher: Heating -> Hot on after(4 min) */
    from Running to Running:
      when (!busy && running && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer2 == 0 && !Dishwasher_completing) delay [0,0]:urgent { fired = fired_Dishwasher_Heating_to_Hot_2; Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Hot; Dishwasher_Preparing_heat_history = no_state; Dishwasher_Preparing_heat_completed = true; }
    /* Dishwasher: Washing -> Finished on after(5 min) */
    from Running to from_Running_12:
      when (!busy && running && Dishwasher_Running_state == Dishwasher_Washing && Dishwasher_Running_timer == 0 && !Dishwasher_completing) delay [0,0]:urgent { fired = fired_Dishwasher_Washing_to_Finished; Dishwasher_level = 0; Dishwasher_Running_timer = -1; Dishwasher_Running_history = Dishwasher_Washing; Dishwasher_Running_state = Dishwasher_Finished; Dishwasher_Running_history = no_state; busy = true; }
    from from_Running_12 to Running:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { run_phase = (len(Dishwasher_queue) == 4 ? phase_failed : run_phase); put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    from from_Running_12 to Running:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: Filling -> Full on when(level == 2) */
    from Running to Running:
      when (!busy && running && peek(Dishwasher_queue, 0) == Dishwasher_when_level_2 && !Dishwasher_completing && Dishwasher_Preparing_water_state == Dishwasher_Filling) delay [0,0]:urgent { get(Dishwasher_queue); fired = fired_Dishwasher_Filling_to_Full; Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; Dishwasher_Preparing_water_state = Dishwasher_Full; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_completed = true; }
    /* Dishwasher: takes the input switchOn */
    /* Dishwasher: Off -> Running on switchOn */
    from Off to from_Off:
      when (!busy && running && system_quiet) { fired = fired_Dishwasher_Off_to_Running; Dishwasher_state = Dishwasher_Running; busy = true; }
    /* Dishwasher: (initial) -> Preparing */
    from from_Off to from_Off_2:
      delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Preparing; Dishwasher_Running_state = Dishwasher_Preparing; Dishwasher_Running_history = no_state; }
    /* Dishwasher: (initial) -> Filling */
    from from_Off_2 to from_Off_3:
      delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Filling; Dishwasher_Preparing_water_state = Dishwasher_Filling; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_timer = 1; }
    /* Dishwasher: (initial) -> Heating */
    from from_Off_3 to Running:
      delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Heating; Dishwasher_Preparing_heat_history = no_state; Dishwasher_heater = true; Dishwasher_Preparing_heat_timer = 3; Dishwasher_Preparing_heat_timer2 = 4; busy = false; }
    /* Dishwasher: takes the input doorOpened */
    /* Dishwasher: Running -> Paused on doorOpened */
    from Running to from_Running_13:
      when (!busy && running && system_quiet) { fired = fired_Dishwasher_Running_to_Paused; busy = true; }
    from from_Running_13 to from_Running_15:
      when (Dishwasher_Running_state == Dishwasher_Preparing) delay [0,0]:urgent { }
    from from_Running_15 to from_Running_16:
      when (Dishwasher_Preparing_water_state == Dishwasher_Filling) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; }
    from from_Running_15 to from_Running_16:
      when (Dishwasher_Preparing_water_state == Dishwasher_Full) delay [0,0]:urgent { Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; }
    from from_Running_15 to from_Running_16:
      when (!(Dishwasher_Preparing_water_state == Dishwasher_Filling || Dishwasher_Preparing_water_state == Dishwasher_Full)) delay [0,0]:urgent { }
    from from_Running_16 to from_Running_17:
      delay [0,0]:urgent { Dishwasher_Preparing_water_state = no_state; }
    from from_Running_17 to from_Running_14:
      when (Dishwasher_Preparing_heat_state == Dishwasher_Heating) delay [0,0]:urgent { Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_17 to from_Running_14:
      when (Dishwasher_Preparing_heat_state == Dishwasher_Hot) delay [0,0]:urgent { Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_17 to from_Running_14:
      when (!(Dishwasher_Preparing_heat_state == Dishwasher_Heating || Dishwasher_Preparing_heat_state == Dishwasher_Hot)) delay [0,0]:urgent { Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_13 to from_Running_14:
      when (Dishwasher_Running_state == Dishwasher_Washing) delay [0,0]:urgent { Dishwasher_level = 0; Dishwasher_Running_timer = -1; Dishwasher_Running_history = Dishwasher_Washing; }
    from from_Running_13 to from_Running_14:
      when (!(Dishwasher_Running_state == Dishwasher_Preparing || Dishwasher_Running_state == Dishwasher_Washing)) delay [0,0]:urgent { }
    from from_Running_14 to from_Running_18:
      delay [0,0]:urgent { Dishwasher_Running_state = no_state; Dishwasher_state = Dishwasher_Paused; }
    from from_Running_18 to Paused:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { run_phase = (len(Dishwasher_queue) == 4 ? phase_failed : run_phase); put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    from from_Running_18 to Paused:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: takes the input cancel */
    /* Dishwasher: Running -> Off on cancel / level = 0 */
    from Running to from_Running_19:
      when (!busy && running && Dishwasher_Running_state != Dishwasher_Washing && system_quiet) { fired = fired_Dishwasher_Running_to_Off_2; busy = true; }
    from from_Running_19 to from_Running_21:
      when (Dishwasher_Running_state == Dishwasher_Preparing) delay [0,0]:urgent { }
    from from_Running_21 to from_Running_22:
      when (Dishwasher_Preparing_water_state == Dishwasher_Filling) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; }
    from from_Running_21 to from_Running_22:
      when (Dishwasher_Preparing_water_state == Dishwasher_Full) delay [0,0]:urgent { Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; }
    from from_Running_21 to from_Running_22:
      when (!(Dishwasher_Preparing_water_state == Dishwasher_Filling || Dishwasher_Preparing_water_state == Dishwasher_Full)) delay [0,0]:urgent { }
    from from_Running_22 to from_Running_23:
      delay [0,0]:urgent { Dishwasher_Preparing_water_state = no_state; }
    from from_Running_23 to from_Running_20:
      when (Dishwasher_Preparing_heat_state == Dishwasher_Heating) delay [0,0]:urgent { Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_23 to from_Running_20:
      when (Dishwasher_Preparing_heat_state == Dishwasher_Hot) delay [0,0]:urgent { Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_23 to from_Running_20:
      when (!(Dishwasher_Preparing_heat_state == Dishwasher_Heating || Dishwasher_Preparing_heat_state == Dishwasher_Hot)) delay [0,0]:urgent { Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; }
    from from_Running_19 to from_Running_20:
      when (Dishwasher_Running_state == Dishwasher_Washing) delay [0,0]:urgent { Dishwasher_level = 0; Dishwasher_Running_timer = -1; Dishwasher_Running_history = Dishwasher_Washing; }
    from from_Running_19 to from_Running_20:
      when (!(Dishwasher_Running_state == Dishwasher_Preparing || Dishwasher_Running_state == Dishwasher_Washing)) delay [0,0]:urgent { }
    from from_Running_20 to from_Running_24:
      delay [0,0]:urgent { Dishwasher_Running_state = no_state; Dishwasher_level = 0; Dishwasher_state = Dishwasher_Off; }
    from from_Running_24 to Off:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { run_phase = (len(Dishwasher_queue) == 4 ? phase_failed : run_phase); put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    from from_Running_24 to Off:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: takes the input doorClosed */
    /* Dishwasher: Paused -> (deep history) on doorClosed */
    from Paused to from_Paused:
      when (!busy && running && system_quiet) { fired = fired_Dishwasher_Paused_to_deep_history; Dishwasher_state = Dishwasher_Running; busy = true; }
    from from_Paused to from_Paused_2:
      when (Dishwasher_Running_history == Dishwasher_Preparing) delay [0,0]:urgent { Dishwasher_Running_state = Dishwasher_Preparing; Dishwasher_Running_history = no_state; }
    from from_Paused_2 to from_Paused_3:
      when (Dishwasher_Preparing_water_history == Dishwasher_Filling) delay [0,0]:urgent { Dishwasher_Preparing_water_state = Dishwasher_Filling; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_timer = 1; }
    from from_Paused_2 to from_Paused_3:
      when (Dishwasher_Preparing_water_history == Dishwasher_Full) delay [0,0]:urgent { Dishwasher_Preparing_water_state = Dishwasher_Full; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_completed = true; }
    /* Dishwasher: (initial) -> Filling */
    from from_Paused_2 to from_Paused_3:
      when (!(Dishwasher_Preparing_water_history == Dishwasher_Filling || Dishwasher_Preparing_water_history == Dishwasher_Full)) delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Filling; Dishwasher_Preparing_water_state = Dishwasher_Filling; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_timer = 1; }
    from from_Paused_3 to Running:
      when (Dishwasher_Preparing_heat_history == Dishwasher_Heating) delay [0,0]:urgent { Dishwasher_Preparing_heat_state = Dishwasher_Heating; Dishwasher_Preparing_heat_history = no_state; Dishwasher_heater = true; Dishwasher_Preparing_heat_timer = 3; Dishwasher_Preparing_heat_timer2 = 4; busy = false; }
    from from_Paused_3 to Running:
      when (Dishwasher_Preparing_heat_history == Dishwasher_Hot) delay [0,0]:urgent { Dishwasher_Preparing_heat_state = Dishwasher_Hot; Dishwasher_Preparing_heat_history = no_state; Dishwasher_Preparing_heat_completed = true; busy = false; }
    /* Dishwasher: (initial) -> Heating */
    from from_Paused_3 to Running:
      when (!(Dishwasher_Preparing_heat_history == Dishwasher_Heating || Dishwasher_Preparing_heat_history == Dishwasher_Hot)) delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Heating; Dishwasher_Preparing_heat_history = no_state; Dishwasher_heater = true; Dishwasher_Preparing_heat_timer = 3; Dishwasher_Preparing_heat_timer2 = 4; busy = false; }
    from from_Paused to Running:
      when (Dishwasher_Running_history == Dishwasher_Washing) delay [0,0]:urgent { Dishwasher_Running_state = Dishwasher_Washing; Dishwasher_Running_history = no_state; Dishwasher_Running_timer = 5; busy = false; }
    /* Dishwasher: (initial) -> Preparing */
    from from_Paused to from_Paused_4:
      when (!(Dishwasher_Running_history == Dishwasher_Preparing || Dishwasher_Running_history == Dishwasher_Washing)) delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Preparing; Dishwasher_Running_state = Dishwasher_Preparing; Dishwasher_Running_history = no_state; }
    /* Dishwasher: (initial) -> Filling */
    from from_Paused_4 to from_Paused_5:
      delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Filling; Dishwasher_Preparing_water_state = Dishwasher_Filling; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_timer = 1; }
    /* Dishwasher: (initial) -> Heating */
    from from_Paused_5 to Running:
      delay [0,0]:urgent { fired = fired_Dishwasher_initial_to_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Heating; Dishwasher_Preparing_heat_history = no_state; Dishwasher_heater = true; Dishwasher_Preparing_heat_timer = 3; Dishwasher_Preparing_heat_timer2 = 4; busy = false; }
  }

  process Runtime {
    stateset Ready;
    to Ready: { Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Running_timer = -1; }
    /* The objects take their initial transitions. */
    /* Dishwasher: (initial) -> Off */
    from Ready to Ready:
      when (!busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; fired = fired_Dishwasher_initial_to_Off; Dishwasher_state = Dishwasher_Off; }
    /* Dishwasher: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && running && peek(Dishwasher_queue, 0) != no_event && !Dishwasher_completing && !Dishwasher_reacts) delay [0,0]:urgent { get(Dishwasher_queue); }
  }

  process Dishwasher_Preparing_water_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && Dishwasher_Preparing_water_timer == 1) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && Dishwasher_Preparing_water_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && Dishwasher_Preparing_water_timer == ticking) delay [1,1]:urgent { Dishwasher_Preparing_water_timer = 0; }
  }

  process Dishwasher_Preparing_heat_timer_clock {
    stateset timer_off, after_3;
    to timer_off: { }
    from timer_off to after_3:
      when (!busy && Dishwasher_Preparing_heat_timer == 3) delay [0,0]:urgent { Dishwasher_Preparing_heat_timer = ticking; }
    from after_3 to timer_off:
      when (!busy && Dishwasher_Preparing_heat_timer != ticking) delay [0,0]:urgent { }
    from after_3 to timer_off:
      when (!busy && Dishwasher_Preparing_heat_timer == ticking) delay [3,3]:urgent { Dishwasher_Preparing_heat_timer = 0; }
  }

  process Dishwasher_Preparing_heat_timer2_clock {
    stateset timer_off, after_4;
    to timer_off: { }
    from timer_off to after_4:
      when (!busy && Dishwasher_Preparing_heat_timer2 == 4) delay [0,0]:urgent { Dishwasher_Preparing_heat_timer2 = ticking; }
    from after_4 to timer_off:
      when (!busy && Dishwasher_Preparing_heat_timer2 != ticking) delay [0,0]:urgent { }
    from after_4 to timer_off:
      when (!busy && Dishwasher_Preparing_heat_timer2 == ticking) delay [4,4]:urgent { Dishwasher_Preparing_heat_timer2 = 0; }
  }

  process Dishwasher_Running_timer_clock {
    stateset timer_off, after_5;
    to timer_off: { }
    from timer_off to after_5:
      when (!busy && Dishwasher_Running_timer == 5) delay [0,0]:urgent { Dishwasher_Running_timer = ticking; }
    from after_5 to timer_off:
      when (!busy && Dishwasher_Running_timer != ticking) delay [0,0]:urgent { }
    from after_5 to timer_off:
      when (!busy && Dishwasher_Running_timer == ticking) delay [5,5]:urgent { Dishwasher_Running_timer = 0; }
  }

  main { Dishwasher || Runtime || Dishwasher_Preparing_water_timer_clock || Dishwasher_Preparing_heat_timer_clock || Dishwasher_Preparing_heat_timer2_clock || Dishwasher_Running_timer_clock }

  prop {
    within_bounds_state: !busy && run_phase == phase_failed;
    deadlock_free_state: !busy && running && system_deadlocked;
    all_reachable_1_state: fired == fired_Dishwasher_initial_to_Filling;
    all_reachable_2_state: fired == fired_Dishwasher_Filling_to_Filling;
    all_reachable_3_state: fired == fired_Dishwasher_Filling_to_Full;
    all_reachable_4_state: fired == fired_Dishwasher_initial_to_Heating;
    all_reachable_5_state: fired == fired_Dishwasher_Heating_to_Hot;
    all_reachable_6_state: fired == fired_Dishwasher_Heating_to_Hot_2;
    all_reachable_7_state: fired == fired_Dishwasher_initial_to_Preparing;
    all_reachable_8_state: fired == fired_Dishwasher_Full_to_fork_join;
    all_reachable_9_state: fired == fired_Dishwasher_Hot_to_fork_join;
    all_reachable_10_state: fired == fired_Dishwasher_fork_join_to_Washing;
    all_reachable_11_state: fired == fired_Dishwasher_Washing_to_Finished;
    all_reachable_12_state: fired == fired_Dishwasher_initial_to_Off;
    all_reachable_13_state: fired == fired_Dishwasher_Off_to_Running;
    all_reachable_14_state: fired == fired_Dishwasher_Running_to_Paused;
    all_reachable_15_state: fired == fired_Dishwasher_Paused_to_deep_history;
    all_reachable_16_state: fired == fired_Dishwasher_Running_to_Off_2;
    all_reachable_17_state: fired == fired_Dishwasher_Running_to_Off;
    safe_state: !busy && running && !(!condition_open || !Dishwasher_heater);
    washes_state: !busy && running && Dishwasher_Running_state == Dishwasher_Washing;
  }

  ctl {
    /* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
    within_bounds: AG !within_bounds_state;  /* for a bounded checker, false just if EF within_bounds_state */
    /* deadlock-free: the system never gets stuck before every object has ended */
    deadlock_free: AG !deadlock_free_state;  /* for a bounded checker, false just if EF deadlock_free_state */
    /* all-reachable: every state can be entered and every transition can fire */
    all_reachable_1: EF all_reachable_1_state;
    all_reachable_2: EF all_reachable_2_state;
    all_reachable_3: EF all_reachable_3_state;
    all_reachable_4: EF all_reachable_4_state;
    all_reachable_5: EF all_reachable_5_state;
    all_reachable_6: EF all_reachable_6_state;
    all_reachable_7: EF all_reachable_7_state;
    all_reachable_8: EF all_reachable_8_state;
    all_reachable_9: EF all_reachable_9_state;
    all_reachable_10: EF all_reachable_10_state;
    all_reachable_11: EF all_reachable_11_state;
    all_reachable_12: EF all_reachable_12_state;
    all_reachable_13: EF all_reachable_13_state;
    all_reachable_14: EF all_reachable_14_state;
    all_reachable_15: EF all_reachable_15_state;
    all_reachable_16: EF all_reachable_16_state;
    all_reachable_17: EF all_reachable_17_state;
    /* safe: AG (open -> !Dishwasher.heater) */
    safe: AG !safe_state;  /* for a bounded checker, false just if EF safe_state */
    /* washes: EF Dishwasher in Washing */
    washes: EF washes_state;
  }
}
