/* dishwasher, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 60 s in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

dishwasher_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int no_state;
  var int Dishwasher_Off;
  var int Dishwasher_Running;
  var int Dishwasher_Paused;
  var int Dishwasher_Preparing;
  var int Dishwasher_Washing;
  var int Dishwasher_Finished;
  var int Dishwasher_Filling;
  var int Dishwasher_Full;
  var int Dishwasher_Heating;
  var int Dishwasher_Hot;
  var int no_event;
  var int Dishwasher_when_level_2;
  var int fired_Dishwasher_initial_to_Off;
  var int fired_Dishwasher_Running_to_Off;
  var int fired_Dishwasher_Full_to_fork_join;
  var int fired_Dishwasher_Hot_to_fork_join;
  var int fired_Dishwasher_fork_join_to_Washing;
  var int fired_Dishwasher_Filling_to_Filling;
  var int fired_Dishwasher_Heating_to_Hot;
  var int fired_Dishwasher_Heating_to_Hot_2;
  var int fired_Dishwasher_Washing_to_Finished;
  var int fired_Dishwasher_Filling_to_Full;
  var int fired_Dishwasher_Off_to_Running;
  var int fired_Dishwasher_initial_to_Preparing;
  var int fired_Dishwasher_initial_to_Filling;
  var int fired_Dishwasher_initial_to_Heating;
  var int fired_Dishwasher_Running_to_Paused;
  var int fired_Dishwasher_Running_to_Off_2;
  var int fired_Dishwasher_Paused_to_deep_history;
  var int ticking;

  buffer int Dishwasher_queue size = 4;
  /* The system */
  var int run_phase;
  var bool busy;  /* the lock: a step is under way */
  var bool to_deliver;  /* a step has changed a buffer */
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
  var int Dishwasher_queue_length;
  var bool Dishwasher_queue_held;
  var int Dishwasher_queue_event;
  var bool Dishwasher_when_level_2_was_true;


  process Dishwasher {
    stateset not_started, Off, Running, Paused, from_Running, from_Running_2, from_Running_3, from_Running_4, from_Running_5, from_Running_6, from_Running_7, from_Running_8, from_Running_9, from_Running_10, from_Running_11, from_Running_12, from_Off, from_Off_2, from_Off_3, from_Running_13, from_Running_14, from_Running_15, from_Running_16, from_Running_17, from_Running_18, from_Running_19, from_Running_20, from_Running_21, from_Running_22, from_Running_23, from_Running_24, from_Paused, from_Paused_2, from_Paused_3, from_Paused_4, from_Paused_5;
    to not_started: { }
    from not_started to Off:
      when (!busy && !to_deliver && Dishwasher_state == Dishwasher_Off) delay [0,0]:urgent { }
    /* Dishwasher: Running -> Off */
    from Running to from_Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Running_state == Dishwasher_Finished) delay [0,0]:urgent { fired = fired_Dishwasher_Running_to_Off; busy = true; }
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
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_queue_length = Dishwasher_queue_length + 1; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; to_deliver = true; busy = false; }
    from from_Running_6 to Off:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: Full -> (fork/join) */
    from Running to from_Running_7:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed && Dishwasher_Preparing_heat_state == Dishwasher_Hot) delay [0,0]:urgent { fired = fired_Dishwasher_Full_to_fork_join; busy = true; }
    /* Dishwasher: Hot -> (fork/join) */
    from from_Running_7 to from_Running_8:
      delay [0,0]:urgent { fired = fired_Dishwasher_Hot_to_fork_join; }
    /* Dishwasher: (fork/join) -> Washing */
    from from_Running_8 to Running:
      delay [0,0]:urgent { fired = fired_Dishwasher_fork_join_to_Washing; Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; Dishwasher_Preparing_water_state = no_state; Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; Dishwasher_Running_state = Dishwasher_Washing; Dishwasher_Running_history = no_state; Dishwasher_Running_timer = 5; busy = false; }
    /* Dishwasher: stays in Full on completion, as the join is not ready */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed && Dishwasher_Preparing_heat_state != Dishwasher_Hot) delay [0,0]:urgent { Dishwasher_Preparing_water_completed = false; }
    /* Dishwasher: Full -> (fork/join) */
    from Running to from_Running_9:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed && Dishwasher_Preparing_water_state == Dishwasher_Full) delay [0,0]:urgent { fired = fired_Dishwasher_Full_to_fork_join; busy = true; }
    /* Dishwasher: Hot -> (fork/join) */
    from from_Running_9 to from_Running_10:
      delay [0,0]:urgent { fired = fired_Dishwasher_Hot_to_fork_join; }
    /* Dishwasher: (fork/join) -> Washing */
    from from_Running_10 to Running:
      delay [0,0]:urgent { fired = fired_Dishwasher_fork_join_to_Washing; Dishwasher_Preparing_water_completed = false; Dishwasher_Preparing_water_history = Dishwasher_Full; Dishwasher_Preparing_water_state = no_state; Dishwasher_Preparing_heat_completed = false; Dishwasher_Preparing_heat_history = Dishwasher_Hot; Dishwasher_Preparing_heat_state = no_state; Dishwasher_Running_history = Dishwasher_Preparing; Dishwasher_Running_state = Dishwasher_Washing; Dishwasher_Running_history = no_state; Dishwasher_Running_timer = 5; busy = false; }
    /* Dishwasher: stays in Hot on completion, as the join is not ready */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed && Dishwasher_Preparing_water_state != Dishwasher_Full) delay [0,0]:urgent { Dishwasher_Preparing_heat_completed = false; }
    /* Dishwasher: Filling -> Filling on after(1 min) [level < 2] / level++ */
    from Running to from_Running_11:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_water_state == Dishwasher_Filling && Dishwasher_Preparing_water_timer == 0 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) && Dishwasher_level < 2) delay [0,0]:urgent { fired = fired_Dishwasher_Filling_to_Filling; Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; Dishwasher_level = Dishwasher_level + 1; Dishwasher_Preparing_water_state = Dishwasher_Filling; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_timer = 1; busy = true; }
    from from_Running_11 to Running:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_queue_length = Dishwasher_queue_length + 1; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; to_deliver = true; busy = false; }
    from from_Running_11 to Running:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: stays in Filling on after(1 min), as no guard holds */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_water_state == Dishwasher_Filling && Dishwasher_Preparing_water_timer == 0 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) && Dishwasher_level >= 2) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = -1; }
    /* Dishwasher: Heating -> Hot on after(3 min) [thermostat has closed] */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer == 0 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed))) delay [0,0]:urgent { fired = fired_Dishwasher_Heating_to_Hot; Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Hot; Dishwasher_Preparing_heat_history = no_state; Dishwasher_Preparing_heat_completed = true; }
    /* Dishwasher: stays in Heating on after(3 min), as no guard holds */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer == 0 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed))) delay [0,0]:urgent { Dishwasher_Preparing_heat_timer = -1; }
    /* Dishwasher: Heating -> Hot on after(4 min) */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Preparing_heat_state == Dishwasher_Heating && Dishwasher_Preparing_heat_timer2 == 0 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed))) delay [0,0]:urgent { fired = fired_Dishwasher_Heating_to_Hot_2; Dishwasher_heater = false; Dishwasher_Preparing_heat_timer = -1; Dishwasher_Preparing_heat_timer2 = -1; Dishwasher_Preparing_heat_history = Dishwasher_Heating; Dishwasher_Preparing_heat_state = Dishwasher_Hot; Dishwasher_Preparing_heat_history = no_state; Dishwasher_Preparing_heat_completed = true; }
    /* Dishwasher: Washing -> Finished on after(5 min) */
    from Running to from_Running_12:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Running_state == Dishwasher_Washing && Dishwasher_Running_timer == 0 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed))) delay [0,0]:urgent { fired = fired_Dishwasher_Washing_to_Finished; Dishwasher_level = 0; Dishwasher_Running_timer = -1; Dishwasher_Running_history = Dishwasher_Washing; Dishwasher_Running_state = Dishwasher_Finished; Dishwasher_Running_history = no_state; busy = true; }
    from from_Running_12 to Running:
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_queue_length = Dishwasher_queue_length + 1; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; to_deliver = true; busy = false; }
    from from_Running_12 to Running:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: Filling -> Full on when(level == 2) */
    from Running to Running:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_queue_event == Dishwasher_when_level_2 && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) && Dishwasher_Preparing_water_state == Dishwasher_Filling) delay [0,0]:urgent { Dishwasher_queue_event = 0; Dishwasher_queue_held = false; Dishwasher_queue_length = Dishwasher_queue_length - 1; fired = fired_Dishwasher_Filling_to_Full; Dishwasher_Preparing_water_timer = -1; Dishwasher_Preparing_water_history = Dishwasher_Filling; Dishwasher_Preparing_water_state = Dishwasher_Full; Dishwasher_Preparing_water_history = no_state; Dishwasher_Preparing_water_completed = true; to_deliver = true; }
    /* Dishwasher: takes the input switchOn */
    /* Dishwasher: Off -> Running on switchOn */
    from Off to from_Off:
      when (!busy && !to_deliver && (run_phase == phase_running) && (!(((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) || Dishwasher_queue_event != no_event))) { fired = fired_Dishwasher_Off_to_Running; Dishwasher_state = Dishwasher_Running; busy = true; }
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
      when (!busy && !to_deliver && (run_phase == phase_running) && (!(((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) || Dishwasher_queue_event != no_event))) { fired = fired_Dishwasher_Running_to_Paused; busy = true; }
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
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_queue_length = Dishwasher_queue_length + 1; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; to_deliver = true; busy = false; }
    from from_Running_18 to Paused:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: takes the input cancel */
    /* Dishwasher: Running -> Off on cancel / level = 0 */
    from Running to from_Running_19:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Running_state != Dishwasher_Washing && (!(((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) || Dishwasher_queue_event != no_event))) { fired = fired_Dishwasher_Running_to_Off_2; busy = true; }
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
      when (Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true) delay [0,0]:urgent { put(Dishwasher_queue, Dishwasher_when_level_2); Dishwasher_queue_length = Dishwasher_queue_length + 1; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; to_deliver = true; busy = false; }
    from from_Running_24 to Off:
      when (!(Dishwasher_level == 2 && !Dishwasher_when_level_2_was_true)) delay [0,0]:urgent { Dishwasher_when_level_2_was_true = Dishwasher_level == 2; busy = false; }
    /* Dishwasher: takes the input doorClosed */
    /* Dishwasher: Paused -> (deep history) on doorClosed */
    from Paused to from_Paused:
      when (!busy && !to_deliver && (run_phase == phase_running) && (!(((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) || Dishwasher_queue_event != no_event))) { fired = fired_Dishwasher_Paused_to_deep_history; Dishwasher_state = Dishwasher_Running; busy = true; }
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
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      no_state = 0;
      Dishwasher_Off = 1;
      Dishwasher_Running = 2;
      Dishwasher_Paused = 3;
      Dishwasher_Preparing = 1;
      Dishwasher_Washing = 2;
      Dishwasher_Finished = 3;
      Dishwasher_Filling = 1;
      Dishwasher_Full = 2;
      Dishwasher_Heating = 1;
      Dishwasher_Hot = 2;
      no_event = 0;
      Dishwasher_when_level_2 = 1;
      fired_Dishwasher_initial_to_Off = 1;
      fired_Dishwasher_Running_to_Off = 2;
      fired_Dishwasher_Full_to_fork_join = 3;
      fired_Dishwasher_Hot_to_fork_join = 4;
      fired_Dishwasher_fork_join_to_Washing = 5;
      fired_Dishwasher_Filling_to_Filling = 6;
      fired_Dishwasher_Heating_to_Hot = 7;
      fired_Dishwasher_Heating_to_Hot_2 = 8;
      fired_Dishwasher_Washing_to_Finished = 9;
      fired_Dishwasher_Filling_to_Full = 10;
      fired_Dishwasher_Off_to_Running = 11;
      fired_Dishwasher_initial_to_Preparing = 12;
      fired_Dishwasher_initial_to_Filling = 13;
      fired_Dishwasher_initial_to_Heating = 14;
      fired_Dishwasher_Running_to_Paused = 15;
      fired_Dishwasher_Running_to_Off_2 = 16;
      fired_Dishwasher_Paused_to_deep_history = 17;
      ticking = 6;
      Dishwasher_Preparing_water_timer = -1;
      Dishwasher_Preparing_heat_timer = -1;
      Dishwasher_Preparing_heat_timer2 = -1;
      Dishwasher_Running_timer = -1;
    }
    /* The objects take their initial transitions. */
    /* Dishwasher: (initial) -> Off */
    from Ready to Ready:
      when (!busy && !to_deliver && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; Dishwasher_when_level_2_was_true = Dishwasher_level == 2; fired = fired_Dishwasher_initial_to_Off; Dishwasher_state = Dishwasher_Off; }
    /* Dishwasher: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && !to_deliver && (run_phase == phase_running) && Dishwasher_queue_event != no_event && !((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) && !(Dishwasher_queue_event == Dishwasher_when_level_2 && Dishwasher_Preparing_water_state == Dishwasher_Filling)) delay [0,0]:urgent { Dishwasher_queue_event = 0; Dishwasher_queue_held = false; Dishwasher_queue_length = Dishwasher_queue_length - 1; to_deliver = true; }
    prop {
      within_bounds_state: !busy && !to_deliver && run_phase == phase_failed;
      deadlock_free_state: !busy && !to_deliver && (run_phase == phase_running) && ((!(((Dishwasher_state == Dishwasher_Running && Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full && Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot && Dishwasher_Preparing_heat_completed)) || Dishwasher_queue_event != no_event)) && Dishwasher_Preparing_water_timer == -1 && Dishwasher_Preparing_heat_timer == -1 && Dishwasher_Preparing_heat_timer2 == -1 && Dishwasher_Running_timer == -1 && !(Dishwasher_state == Dishwasher_Off || Dishwasher_state == Dishwasher_Running || (Dishwasher_Running_state != Dishwasher_Washing && Dishwasher_state == Dishwasher_Running) || Dishwasher_state == Dishwasher_Paused));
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
      safe_state: !busy && !to_deliver && (run_phase == phase_running) && !(!(Dishwasher_state == Dishwasher_Paused) || !Dishwasher_heater);
      washes_state: !busy && !to_deliver && (run_phase == phase_running) && Dishwasher_Running_state == Dishwasher_Washing;
    }
  }

  process Dishwasher_Preparing_water_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && !to_deliver && Dishwasher_Preparing_water_timer == 1) delay [0,0]:urgent { Dishwasher_Preparing_water_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Preparing_water_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Preparing_water_timer == ticking) delay [1,1]:urgent { Dishwasher_Preparing_water_timer = 0; }
  }

  process Dishwasher_Preparing_heat_timer_clock {
    stateset timer_off, after_3;
    to timer_off: { }
    from timer_off to after_3:
      when (!busy && !to_deliver && Dishwasher_Preparing_heat_timer == 3) delay [0,0]:urgent { Dishwasher_Preparing_heat_timer = ticking; }
    from after_3 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Preparing_heat_timer != ticking) delay [0,0]:urgent { }
    from after_3 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Preparing_heat_timer == ticking) delay [3,3]:urgent { Dishwasher_Preparing_heat_timer = 0; }
  }

  process Dishwasher_Preparing_heat_timer2_clock {
    stateset timer_off, after_4;
    to timer_off: { }
    from timer_off to after_4:
      when (!busy && !to_deliver && Dishwasher_Preparing_heat_timer2 == 4) delay [0,0]:urgent { Dishwasher_Preparing_heat_timer2 = ticking; }
    from after_4 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Preparing_heat_timer2 != ticking) delay [0,0]:urgent { }
    from after_4 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Preparing_heat_timer2 == ticking) delay [4,4]:urgent { Dishwasher_Preparing_heat_timer2 = 0; }
  }

  process Dishwasher_Running_timer_clock {
    stateset timer_off, after_5;
    to timer_off: { }
    from timer_off to after_5:
      when (!busy && !to_deliver && Dishwasher_Running_timer == 5) delay [0,0]:urgent { Dishwasher_Running_timer = ticking; }
    from after_5 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Running_timer != ticking) delay [0,0]:urgent { }
    from after_5 to timer_off:
      when (!busy && !to_deliver && Dishwasher_Running_timer == ticking) delay [5,5]:urgent { Dishwasher_Running_timer = 0; }
  }

  process Delivery {
    stateset Ready, Visit__1, Visit__2;
    to Ready: { }
    from Ready to Visit__1:
      when (to_deliver && !busy) delay [0,0]:urgent { }
    from Visit__1 to Visit__2:
      when (Dishwasher_queue_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__1 to Visit__2:
      when (Dishwasher_queue_length == 0 || (Dishwasher_queue_length <= 4 && Dishwasher_queue_held)) delay [0,0]:urgent { }
    from Visit__1 to Visit__2:
      when (Dishwasher_queue_length > 0 && Dishwasher_queue_length <= 4 && !Dishwasher_queue_held && get(Dishwasher_queue, Dishwasher_queue_event)) delay [0,0]:urgent { Dishwasher_queue_held = true; }
    from Visit__2 to Ready:
      when (to_deliver) delay [0,0]:urgent { to_deliver = false; }
  }

  main { Dishwasher || Runtime || Dishwasher_Preparing_water_timer_clock || Dishwasher_Preparing_heat_timer_clock || Dishwasher_Preparing_heat_timer2_clock || Dishwasher_Running_timer_clock || Delivery }

  prop {
    Runtime.within_bounds_state;
    Runtime.deadlock_free_state;
    Runtime.all_reachable_1_state;
    Runtime.all_reachable_2_state;
    Runtime.all_reachable_3_state;
    Runtime.all_reachable_4_state;
    Runtime.all_reachable_5_state;
    Runtime.all_reachable_6_state;
    Runtime.all_reachable_7_state;
    Runtime.all_reachable_8_state;
    Runtime.all_reachable_9_state;
    Runtime.all_reachable_10_state;
    Runtime.all_reachable_11_state;
    Runtime.all_reachable_12_state;
    Runtime.all_reachable_13_state;
    Runtime.all_reachable_14_state;
    Runtime.all_reachable_15_state;
    Runtime.all_reachable_16_state;
    Runtime.all_reachable_17_state;
    Runtime.safe_state;
    Runtime.washes_state;
  }
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
/* formula within_bounds: AG !Runtime_within_bounds_state; for a bounded checker, false just if EF Runtime_within_bounds_state */
/* deadlock-free: the system never gets stuck before every object has ended */
/* formula deadlock_free: AG !Runtime_deadlock_free_state; for a bounded checker, false just if EF Runtime_deadlock_free_state */
/* all-reachable: every state can be entered and every transition can fire */
/* formula all_reachable_1: EF Runtime_all_reachable_1_state; */
/* formula all_reachable_2: EF Runtime_all_reachable_2_state; */
/* formula all_reachable_3: EF Runtime_all_reachable_3_state; */
/* formula all_reachable_4: EF Runtime_all_reachable_4_state; */
/* formula all_reachable_5: EF Runtime_all_reachable_5_state; */
/* formula all_reachable_6: EF Runtime_all_reachable_6_state; */
/* formula all_reachable_7: EF Runtime_all_reachable_7_state; */
/* formula all_reachable_8: EF Runtime_all_reachable_8_state; */
/* formula all_reachable_9: EF Runtime_all_reachable_9_state; */
/* formula all_reachable_10: EF Runtime_all_reachable_10_state; */
/* formula all_reachable_11: EF Runtime_all_reachable_11_state; */
/* formula all_reachable_12: EF Runtime_all_reachable_12_state; */
/* formula all_reachable_13: EF Runtime_all_reachable_13_state; */
/* formula all_reachable_14: EF Runtime_all_reachable_14_state; */
/* formula all_reachable_15: EF Runtime_all_reachable_15_state; */
/* formula all_reachable_16: EF Runtime_all_reachable_16_state; */
/* formula all_reachable_17: EF Runtime_all_reachable_17_state; */
/* safe: AG (open -> !Dishwasher.heater) */
/* formula safe: AG !Runtime_safe_state; for a bounded checker, false just if EF Runtime_safe_state */
/* washes: EF Dishwasher in Washing */
/* formula washes: EF Runtime_washes_state; */
