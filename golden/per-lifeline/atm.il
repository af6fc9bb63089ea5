/* atm, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

atm_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int User_before_InsertCard_1;
  var int User_before_loop_f1;
  var int User_before_EnterPIN_2;
  var int User_before_alt_f2;
  var int User_before_Failed_6;
  var int User_before_Success_8;
  var int User_before_opt_f3;
  var int User_before_Withdraw_9;
  var int User_before_loop_f4;
  var int User_before_DispenseCash_11;
  var int User_before_EndSession_12;
  var int User_finished;
  var int ATM_before_InsertCard_1;
  var int ATM_before_loop_f1;
  var int ATM_before_EnterPIN_2;
  var int ATM_before_Verify_3;
  var int ATM_during_Verify_3;
  var int ATM_before_Verdict_4;
  var int ATM_before_Tries_5;
  var int ATM_before_alt_f2;
  var int ATM_before_Failed_6;
  var int ATM_to_send_BlockCard_7;
  var int ATM_before_Success_8;
  var int ATM_before_opt_f3;
  var int ATM_before_Withdraw_9;
  var int ATM_to_send_Debit_10;
  var int ATM_before_loop_f4;
  var int ATM_before_DispenseCash_11;
  var int ATM_before_EndSession_12;
  var int ATM_finished;
  var int Bank_server_before_loop_f1;
  var int Bank_server_before_Verify_3;
  var int Bank_server_during_Verify_3;
  var int Bank_server_before_Verdict_4;
  var int Bank_server_before_alt_f2;
  var int Bank_server_to_receive_BlockCard_7;
  var int Bank_server_before_opt_f3;
  var int Bank_server_to_receive_Debit_10;
  var int Bank_server_finished;
  var int fired_InsertCard_1;
  var int fired_loop_f1_operand_1;
  var int fired_EnterPIN_2;
  var int fired_Verify_3;
  var int fired_Verdict_4;
  var int fired_Tries_5;
  var int fired_alt_f2_operand_1;
  var int fired_alt_f2_operand_2;
  var int fired_Failed_6;
  var int fired_BlockCard_7;
  var int fired_Success_8;
  var int fired_opt_f3_operand_1;
  var int fired_Withdraw_9;
  var int fired_Debit_10;
  var int fired_loop_f4_operand_1;
  var int fired_DispenseCash_11;
  var int fired_EndSession_12;
  var int ticking;

  /* The system */
  var int run_phase;
  var bool valid;
  var int tries;
  var int Verify_3_timer;
  var int Verify_3_stage;
  var bool BlockCard_7_under_way;
  var bool Debit_10_under_way;
  var int loop_f4_rounds;
  var bool received_insertCard;
  var bool sent_insertCard;
  var bool received_failed;
  var bool received_success;
  var int time_enterPIN_verdict_4_timer;
  var bool not_time_enterPIN_verdict_4;
  var bool busy;  /* the lock: a step is under way */
  var int following;  /* the processes that have yet to follow a joint step */
  var int fired;  /* the last transition that fired */
  /* User */
  var int User_at;
  /* ATM */
  var int ATM_at;
  /* Bank server */
  var int Bank_server_at;


  process User {
    stateset before_InsertCard_1, before_loop_f1, before_EnterPIN_2, before_alt_f2, before_Failed_6, before_Success_8, before_opt_f3, before_Withdraw_9, before_loop_f4, before_DispenseCash_11, before_EndSession_12, finished, from_before_loop_f4;
    to before_InsertCard_1: { }
    from before_Failed_6 to before_EndSession_12:
      when (!busy && User_at == User_before_EndSession_12) delay [0,0]:urgent { following = following - 1; }
    from before_Success_8 to before_opt_f3:
      when (!busy && User_at == User_before_opt_f3) delay [0,0]:urgent { following = following - 1; }
    from before_DispenseCash_11 to before_loop_f4:
      when (!busy && User_at == User_before_loop_f4) delay [0,0]:urgent { following = following - 1; }
    from before_EndSession_12 to finished:
      when (!busy && User_at == User_finished) delay [0,0]:urgent { following = following - 1; }
    /* User -> ATM: message 1 `insertCard(card)` */
    from before_InsertCard_1 to before_loop_f1:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_InsertCard_1) delay [0,0]:urgent { fired = fired_InsertCard_1; sent_insertCard = true; received_insertCard = true; User_at = User_before_loop_f1; ATM_at = ATM_before_loop_f1; following = 1; }
    /* loop f1: enters the operand [!valid && tries < 3] */
    from before_loop_f1 to before_EnterPIN_2:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && !valid && tries < 3) delay [0,0]:urgent { fired = fired_loop_f1_operand_1; User_at = User_before_EnterPIN_2; ATM_at = ATM_before_EnterPIN_2; Bank_server_at = Bank_server_before_Verify_3; following = 2; }
    /* User -> ATM: message 2 `enterPIN(pin)` */
    from before_EnterPIN_2 to before_loop_f1:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_EnterPIN_2) delay [0,0]:urgent { fired = fired_EnterPIN_2; time_enterPIN_verdict_4_timer = 5; User_at = User_before_loop_f1; ATM_at = ATM_before_Verify_3; following = 1; }
    /* loop f1: ends */
    from before_loop_f1 to before_alt_f2:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && (valid || tries >= 3)) delay [0,0]:urgent { User_at = User_before_alt_f2; ATM_at = ATM_before_alt_f2; Bank_server_at = Bank_server_before_alt_f2; following = 2; }
    /* alt f2: enters the operand [!valid] */
    from before_alt_f2 to before_Failed_6:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && !valid) delay [0,0]:urgent { fired = fired_alt_f2_operand_1; User_at = User_before_Failed_6; ATM_at = ATM_before_Failed_6; Bank_server_at = Bank_server_to_receive_BlockCard_7; following = 2; }
    /* alt f2: enters the operand [else] */
    from before_alt_f2 to before_Success_8:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && valid) delay [0,0]:urgent { fired = fired_alt_f2_operand_2; User_at = User_before_Success_8; ATM_at = ATM_before_Success_8; Bank_server_at = Bank_server_before_opt_f3; following = 2; }
    /* opt f3: enters the operand [cash is wanted] */
    from before_opt_f3 to before_Withdraw_9:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_opt_f3 && Bank_server_at == Bank_server_before_opt_f3) delay [0,0]:urgent { fired = fired_opt_f3_operand_1; User_at = User_before_Withdraw_9; ATM_at = ATM_before_Withdraw_9; Bank_server_at = Bank_server_to_receive_Debit_10; following = 2; }
    /* User -> ATM: message 9 `withdraw(amount)` */
    from before_Withdraw_9 to before_loop_f4:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_Withdraw_9) delay [0,0]:urgent { fired = fired_Withdraw_9; User_at = User_before_loop_f4; ATM_at = ATM_to_send_Debit_10; following = 1; }
    /* loop f4: enters the operand */
    from before_loop_f4 to from_before_loop_f4:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_loop_f4 && (loop_f4_rounds < 1 || loop_f4_rounds < 2)) delay [0,0]:urgent { fired = fired_loop_f4_operand_1; following = 1; busy = true; }
    from from_before_loop_f4 to before_DispenseCash_11:
      when (loop_f4_rounds < 2) delay [0,0]:urgent { loop_f4_rounds = loop_f4_rounds + 1; User_at = User_before_DispenseCash_11; ATM_at = ATM_before_DispenseCash_11; busy = false; }
    from from_before_loop_f4 to before_DispenseCash_11:
      when (loop_f4_rounds >= 2) delay [0,0]:urgent { User_at = User_before_DispenseCash_11; ATM_at = ATM_before_DispenseCash_11; busy = false; }
    /* loop f4: ends */
    from before_loop_f4 to before_EndSession_12:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_loop_f4 && loop_f4_rounds >= 1) delay [0,0]:urgent { loop_f4_rounds = 0; User_at = User_before_EndSession_12; ATM_at = ATM_before_EndSession_12; following = 1; }
    /* opt f3: is skipped */
    from before_opt_f3 to before_EndSession_12:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_opt_f3 && Bank_server_at == Bank_server_before_opt_f3) delay [0,0]:urgent { User_at = User_before_EndSession_12; ATM_at = ATM_before_EndSession_12; Bank_server_at = Bank_server_finished; following = 2; }
  }

  process ATM {
    stateset before_InsertCard_1, before_loop_f1, before_EnterPIN_2, before_Verify_3, during_Verify_3, before_Verdict_4, before_Tries_5, before_alt_f2, before_Failed_6, to_send_BlockCard_7, before_Success_8, before_opt_f3, before_Withdraw_9, to_send_Debit_10, before_loop_f4, before_DispenseCash_11, before_EndSession_12, finished, from_before_Tries_5;
    to before_InsertCard_1: { }
    from before_InsertCard_1 to before_loop_f1:
      when (!busy && ATM_at == ATM_before_loop_f1) delay [0,0]:urgent { following = following - 1; }
    from before_loop_f1 to before_EnterPIN_2:
      when (!busy && ATM_at == ATM_before_EnterPIN_2) delay [0,0]:urgent { following = following - 1; }
    from before_EnterPIN_2 to before_Verify_3:
      when (!busy && ATM_at == ATM_before_Verify_3) delay [0,0]:urgent { following = following - 1; }
    from before_Verdict_4 to before_Tries_5:
      when (!busy && ATM_at == ATM_before_Tries_5) delay [0,0]:urgent { following = following - 1; }
    from before_loop_f1 to before_alt_f2:
      when (!busy && ATM_at == ATM_before_alt_f2) delay [0,0]:urgent { following = following - 1; }
    from before_alt_f2 to before_Failed_6:
      when (!busy && ATM_at == ATM_before_Failed_6) delay [0,0]:urgent { following = following - 1; }
    from before_alt_f2 to before_Success_8:
      when (!busy && ATM_at == ATM_before_Success_8) delay [0,0]:urgent { following = following - 1; }
    from before_opt_f3 to before_Withdraw_9:
      when (!busy && ATM_at == ATM_before_Withdraw_9) delay [0,0]:urgent { following = following - 1; }
    from before_Withdraw_9 to to_send_Debit_10:
      when (!busy && ATM_at == ATM_to_send_Debit_10) delay [0,0]:urgent { following = following - 1; }
    from before_loop_f4 to before_DispenseCash_11:
      when (!busy && ATM_at == ATM_before_DispenseCash_11) delay [0,0]:urgent { following = following - 1; }
    from before_loop_f4 to before_EndSession_12:
      when (!busy && ATM_at == ATM_before_EndSession_12) delay [0,0]:urgent { following = following - 1; }
    from before_opt_f3 to before_EndSession_12:
      when (!busy && ATM_at == ATM_before_EndSession_12) delay [0,0]:urgent { following = following - 1; }
    /* ATM: sends message 3 `verify(card, pin)` to Bank server */
    from before_Verify_3 to during_Verify_3:
      when (following == 0 && !busy && (run_phase == phase_running) && Bank_server_at == Bank_server_before_Verify_3) delay [0,0]:urgent { Verify_3_timer = 1; Verify_3_stage = 1; ATM_at = ATM_during_Verify_3; Bank_server_at = Bank_server_during_Verify_3; following = 1; }
    /* ATM -> Bank server: message 3 `verify(card, pin)` */
    from during_Verify_3 to before_Verdict_4:
      when (following == 0 && !busy && (run_phase == phase_running) && Bank_server_at == Bank_server_during_Verify_3 && Verify_3_stage == 3) delay [0,0]:urgent { fired = fired_Verify_3; Verify_3_stage = 0; ATM_at = ATM_before_Verdict_4; Bank_server_at = Bank_server_before_Verdict_4; following = 1; }
    /* ATM -> ATM: message 5 `tries++` */
    from before_Tries_5 to from_before_Tries_5:
      when (following == 0 && !busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_Tries_5; busy = true; }
    /* ATM: `tries` leaves its range, -128..127 */
    from from_before_Tries_5 to before_loop_f1:
      when (tries + 1 < -128 || tries + 1 > 127) delay [0,0]:urgent { run_phase = phase_failed; ATM_at = ATM_before_loop_f1; busy = false; }
    from from_before_Tries_5 to before_loop_f1:
      when (!(tries + 1 < -128 || tries + 1 > 127)) delay [0,0]:urgent { tries = tries + 1; ATM_at = ATM_before_loop_f1; busy = false; }
    /* ATM -> User: message 6 `failed` */
    from before_Failed_6 to to_send_BlockCard_7:
      when (following == 0 && !busy && (run_phase == phase_running) && User_at == User_before_Failed_6) delay [0,0]:urgent { fired = fired_Failed_6; received_failed = true; ATM_at = ATM_to_send_BlockCard_7; User_at = User_before_EndSession_12; following = 1; }
    /* ATM: sends message 7 `blockCard(card)` to Bank server */
    from to_send_BlockCard_7 to before_EndSession_12:
      when (following == 0 && !busy && (run_phase == phase_running)) delay [0,0]:urgent { BlockCard_7_under_way = true; ATM_at = ATM_before_EndSession_12; }
    /* ATM -> User: message 8 `success` */
    from before_Success_8 to before_opt_f3:
      when (following == 0 && !busy && (run_phase == phase_running) && User_at == User_before_Success_8) delay [0,0]:urgent { fired = fired_Success_8; received_success = true; ATM_at = ATM_before_opt_f3; User_at = User_before_opt_f3; following = 1; }
    /* ATM: sends message 10 `debit(amount)` to Bank server */
    from to_send_Debit_10 to before_loop_f4:
      when (following == 0 && !busy && (run_phase == phase_running)) delay [0,0]:urgent { Debit_10_under_way = true; ATM_at = ATM_before_loop_f4; }
    /* ATM -> User: message 11 `dispenseCash` */
    from before_DispenseCash_11 to before_loop_f4:
      when (following == 0 && !busy && (run_phase == phase_running) && User_at == User_before_DispenseCash_11) delay [0,0]:urgent { fired = fired_DispenseCash_11; ATM_at = ATM_before_loop_f4; User_at = User_before_loop_f4; following = 1; }
    /* ATM -> User: message 12 `endSession` */
    from before_EndSession_12 to finished:
      when (following == 0 && !busy && (run_phase == phase_running) && User_at == User_before_EndSession_12) delay [0,0]:urgent { fired = fired_EndSession_12; ATM_at = ATM_finished; User_at = User_finished; following = 1; }
  }

  process Bank_server {
    stateset before_loop_f1, before_Verify_3, during_Verify_3, before_Verdict_4, before_alt_f2, to_receive_BlockCard_7, before_opt_f3, to_receive_Debit_10, finished, from_before_Verdict_4;
    to before_loop_f1: { }
    from before_loop_f1 to before_Verify_3:
      when (!busy && Bank_server_at == Bank_server_before_Verify_3) delay [0,0]:urgent { following = following - 1; }
    from before_Verify_3 to during_Verify_3:
      when (!busy && Bank_server_at == Bank_server_during_Verify_3) delay [0,0]:urgent { following = following - 1; }
    from during_Verify_3 to before_Verdict_4:
      when (!busy && Bank_server_at == Bank_server_before_Verdict_4) delay [0,0]:urgent { following = following - 1; }
    from before_loop_f1 to before_alt_f2:
      when (!busy && Bank_server_at == Bank_server_before_alt_f2) delay [0,0]:urgent { following = following - 1; }
    from before_alt_f2 to to_receive_BlockCard_7:
      when (!busy && Bank_server_at == Bank_server_to_receive_BlockCard_7) delay [0,0]:urgent { following = following - 1; }
    from before_alt_f2 to before_opt_f3:
      when (!busy && Bank_server_at == Bank_server_before_opt_f3) delay [0,0]:urgent { following = following - 1; }
    from before_opt_f3 to to_receive_Debit_10:
      when (!busy && Bank_server_at == Bank_server_to_receive_Debit_10) delay [0,0]:urgent { following = following - 1; }
    from before_opt_f3 to finished:
      when (!busy && Bank_server_at == Bank_server_finished) delay [0,0]:urgent { following = following - 1; }
    /* Bank server -> ATM: message 4 `valid = verdict()` */
    /* valid: has any value, as `valid = verdict()` leaves it open */
    from before_Verdict_4 to from_before_Verdict_4:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_Verdict_4) delay [0,0]:urgent { valid = false; fired = fired_Verdict_4; following = 1; busy = true; }
    /* Bank server -> ATM: message 4 `valid = verdict()` */
    /* valid: has any value, as `valid = verdict()` leaves it open */
    from before_Verdict_4 to from_before_Verdict_4:
      when (following == 0 && !busy && (run_phase == phase_running) && ATM_at == ATM_before_Verdict_4) delay [0,0]:urgent { valid = true; fired = fired_Verdict_4; following = 1; busy = true; }
    from from_before_Verdict_4 to before_loop_f1:
      when (time_enterPIN_verdict_4_timer == 0) delay [0,0]:urgent { not_time_enterPIN_verdict_4 = true; time_enterPIN_verdict_4_timer = -1; Bank_server_at = Bank_server_before_loop_f1; ATM_at = ATM_before_Tries_5; busy = false; }
    from from_before_Verdict_4 to before_loop_f1:
      when (time_enterPIN_verdict_4_timer != 0) delay [0,0]:urgent { time_enterPIN_verdict_4_timer = -1; Bank_server_at = Bank_server_before_loop_f1; ATM_at = ATM_before_Tries_5; busy = false; }
    /* ATM -> Bank server: message 7 `blockCard(card)` */
    from to_receive_BlockCard_7 to finished:
      when (following == 0 && !busy && (run_phase == phase_running) && BlockCard_7_under_way) delay [0,0]:urgent { fired = fired_BlockCard_7; BlockCard_7_under_way = false; Bank_server_at = Bank_server_finished; }
    /* ATM -> Bank server: message 10 `debit(amount)` */
    from to_receive_Debit_10 to finished:
      when (following == 0 && !busy && (run_phase == phase_running) && Debit_10_under_way) delay [0,0]:urgent { fired = fired_Debit_10; Debit_10_under_way = false; Bank_server_at = Bank_server_finished; }
  }

  process Runtime {
    stateset Ready;
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      User_before_InsertCard_1 = 0;
      User_before_loop_f1 = 1;
      User_before_EnterPIN_2 = 2;
      User_before_alt_f2 = 3;
      User_before_Failed_6 = 4;
      User_before_Success_8 = 5;
      User_before_opt_f3 = 6;
      User_before_Withdraw_9 = 7;
      User_before_loop_f4 = 8;
      User_before_DispenseCash_11 = 9;
      User_before_EndSession_12 = 10;
      User_finished = 11;
      ATM_before_InsertCard_1 = 0;
      ATM_before_loop_f1 = 1;
      ATM_before_EnterPIN_2 = 2;
      ATM_before_Verify_3 = 3;
      ATM_during_Verify_3 = 4;
      ATM_before_Verdict_4 = 5;
      ATM_before_Tries_5 = 6;
      ATM_before_alt_f2 = 7;
      ATM_before_Failed_6 = 8;
      ATM_to_send_BlockCard_7 = 9;
      ATM_before_Success_8 = 10;
      ATM_before_opt_f3 = 11;
      ATM_before_Withdraw_9 = 12;
      ATM_to_send_Debit_10 = 13;
      ATM_before_loop_f4 = 14;
      ATM_before_DispenseCash_11 = 15;
      ATM_before_EndSession_12 = 16;
      ATM_finished = 17;
      Bank_server_before_loop_f1 = 0;
      Bank_server_before_Verify_3 = 1;
      Bank_server_during_Verify_3 = 2;
      Bank_server_before_Verdict_4 = 3;
      Bank_server_before_alt_f2 = 4;
      Bank_server_to_receive_BlockCard_7 = 5;
      Bank_server_before_opt_f3 = 6;
      Bank_server_to_receive_Debit_10 = 7;
      Bank_server_finished = 8;
      fired_InsertCard_1 = 1;
      fired_loop_f1_operand_1 = 2;
      fired_EnterPIN_2 = 3;
      fired_Verify_3 = 4;
      fired_Verdict_4 = 5;
      fired_Tries_5 = 6;
      fired_alt_f2_operand_1 = 7;
      fired_alt_f2_operand_2 = 8;
      fired_Failed_6 = 9;
      fired_BlockCard_7 = 10;
      fired_Success_8 = 11;
      fired_opt_f3_operand_1 = 12;
      fired_Withdraw_9 = 13;
      fired_Debit_10 = 14;
      fired_loop_f4_operand_1 = 15;
      fired_DispenseCash_11 = 16;
      fired_EndSession_12 = 17;
      ticking = 6;
      Verify_3_timer = -1;
      time_enterPIN_verdict_4_timer = -1;
    }
    /* The inputs get their values. */
    from Ready to Ready:
      when (following == 0 && !busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; }
    /* message 3 `verify(card, pin)`: may arrive from now on */
    from Ready to Ready:
      when (following == 0 && !busy && (run_phase == phase_running) && Verify_3_stage == 1 && Verify_3_timer == 0) delay [0,0]:urgent { Verify_3_stage = 2; Verify_3_timer = 1; }
    /* message 3 `verify(card, pin)`: arrives */
    from Ready to Ready:
      when (following == 0 && !busy && (run_phase == phase_running) && Verify_3_stage == 2) { Verify_3_stage = 3; Verify_3_timer = -1; }
    /* message 3 `verify(card, pin)`: arrives */
    from Ready to Ready:
      when (following == 0 && !busy && (run_phase == phase_running) && Verify_3_stage == 2 && Verify_3_timer == 0) delay [0,0]:urgent { Verify_3_stage = 3; Verify_3_timer = -1; }
    prop {
      within_bounds_state: !busy && run_phase == phase_failed;
      deadlock_free_state: !busy && (run_phase == phase_running) && ((!((Verify_3_stage == 1 && Verify_3_timer == 0) || (Verify_3_stage == 2 && Verify_3_timer == 0)) && !((User_at == User_before_InsertCard_1 && ATM_at == ATM_before_InsertCard_1) || (User_at == User_before_loop_f1 && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && !valid && tries < 3) || (User_at == User_before_EnterPIN_2 && ATM_at == ATM_before_EnterPIN_2) || (User_at == User_before_loop_f1 && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && (valid || tries >= 3)) || (User_at == User_before_alt_f2 && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && !valid) || (User_at == User_before_alt_f2 && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && valid) || (User_at == User_before_opt_f3 && ATM_at == ATM_before_opt_f3 && Bank_server_at == Bank_server_before_opt_f3) || (User_at == User_before_Withdraw_9 && ATM_at == ATM_before_Withdraw_9) || (User_at == User_before_loop_f4 && ATM_at == ATM_before_loop_f4 && (loop_f4_rounds < 1 || loop_f4_rounds < 2)) || (User_at == User_before_loop_f4 && ATM_at == ATM_before_loop_f4 && loop_f4_rounds >= 1)) && !((ATM_at == ATM_before_Verify_3 && Bank_server_at == Bank_server_before_Verify_3) || (ATM_at == ATM_during_Verify_3 && Bank_server_at == Bank_server_during_Verify_3 && Verify_3_stage == 3) || ATM_at == ATM_before_Tries_5 || (ATM_at == ATM_before_Failed_6 && User_at == User_before_Failed_6) || ATM_at == ATM_to_send_BlockCard_7 || (ATM_at == ATM_before_Success_8 && User_at == User_before_Success_8) || ATM_at == ATM_to_send_Debit_10 || (ATM_at == ATM_before_DispenseCash_11 && User_at == User_before_DispenseCash_11) || (ATM_at == ATM_before_EndSession_12 && User_at == User_before_EndSession_12)) && !((Bank_server_at == Bank_server_before_Verdict_4 && ATM_at == ATM_before_Verdict_4) || (Bank_server_at == Bank_server_to_receive_BlockCard_7 && BlockCard_7_under_way) || (Bank_server_at == Bank_server_to_receive_Debit_10 && Debit_10_under_way))) && Verify_3_timer <= 0 && !(User_at == User_finished && ATM_at == ATM_finished && Bank_server_at == Bank_server_finished));
      all_reachable_1_state: fired == fired_InsertCard_1;
      all_reachable_2_state: fired == fired_loop_f1_operand_1;
      all_reachable_3_state: fired == fired_EnterPIN_2;
      all_reachable_4_state: fired == fired_Verify_3;
      all_reachable_5_state: fired == fired_Verdict_4;
      all_reachable_6_state: fired == fired_Tries_5;
      all_reachable_7_state: fired == fired_alt_f2_operand_1;
      all_reachable_8_state: fired == fired_alt_f2_operand_2;
      all_reachable_9_state: fired == fired_Failed_6;
      all_reachable_10_state: fired == fired_BlockCard_7;
      all_reachable_11_state: fired == fired_Success_8;
      all_reachable_12_state: fired == fired_opt_f3_operand_1;
      all_reachable_13_state: fired == fired_Withdraw_9;
      all_reachable_14_state: fired == fired_Debit_10;
      all_reachable_15_state: fired == fired_loop_f4_operand_1;
      all_reachable_16_state: fired == fired_DispenseCash_11;
      all_reachable_17_state: fired == fired_EndSession_12;
      card_is_sent_first_state: !busy && (run_phase == phase_running) && !(!received_insertCard || sent_insertCard);
      one_verdict_state: !busy && (run_phase == phase_running) && received_failed && received_success;
      answers_in_time_state: !busy && (run_phase == phase_running) && not_time_enterPIN_verdict_4;
    }
  }

  process Verify_3_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && Verify_3_timer == 1) delay [0,0]:urgent { Verify_3_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && Verify_3_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && Verify_3_timer == ticking) delay [1,1]:urgent { Verify_3_timer = 0; }
  }

  process time_enterPIN_verdict_4_timer_clock {
    stateset timer_off, after_5;
    to timer_off: { }
    from timer_off to after_5:
      when (!busy && time_enterPIN_verdict_4_timer == 5) delay [0,0]:urgent { time_enterPIN_verdict_4_timer = ticking; }
    from after_5 to timer_off:
      when (!busy && time_enterPIN_verdict_4_timer != ticking) delay [0,0]:urgent { }
    from after_5 to timer_off:
      when (!busy && time_enterPIN_verdict_4_timer == ticking) delay [5,5]:urgent { time_enterPIN_verdict_4_timer = 0; }
  }

  main { User || ATM || Bank_server || Runtime || Verify_3_timer_clock || time_enterPIN_verdict_4_timer_clock }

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
    Runtime.card_is_sent_first_state;
    Runtime.one_verdict_state;
    Runtime.answers_in_time_state;
  }
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
/* formula within_bounds: AG !Runtime_within_bounds_state; for a bounded checker, false just if EF Runtime_within_bounds_state */
/* deadlock-free: the lifelines never get stuck before all have finished */
/* formula deadlock_free: AG !Runtime_deadlock_free_state; for a bounded checker, false just if EF Runtime_deadlock_free_state */
/* all-reachable: every message can happen and every operand can be entered */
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
/* card_is_sent_first: AG (received(insertCard) -> sent(insertCard)) */
/* formula card_is_sent_first: AG !Runtime_card_is_sent_first_state; for a bounded checker, false just if EF Runtime_card_is_sent_first_state */
/* one_verdict: AG !(received(failed) && received(success)) */
/* formula one_verdict: AG !Runtime_one_verdict_state; for a bounded checker, false just if EF Runtime_one_verdict_state */
/* answers_in_time: AG time(enterPIN, verdict) <= 4 */
/* formula answers_in_time: AG !Runtime_answers_in_time_state; for a bounded checker, false just if EF Runtime_answers_in_time_state */
