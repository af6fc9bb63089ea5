/* atm, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a atm.pml && gcc -O2 -o pan pan.c
 *   ./pan -a -n -m1000000 -N within_bounds
 *   ./pan -r -S -N within_bounds
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
 */

#define phase_starting 0
#define phase_running 1
#define phase_failed 2
#define User_before_InsertCard_1 0
#define ATM_before_InsertCard_1 0
#define Bank_server_before_loop_f1 0

/* Spin numbers these from the last, which is 1. */
mtype:User_at_type = { User_finished, User_before_EndSession_12, User_before_DispenseCash_11, User_before_loop_f4, User_before_Withdraw_9, User_before_opt_f3, User_before_Success_8, User_before_Failed_6, User_before_alt_f2, User_before_EnterPIN_2, User_before_loop_f1 };
mtype:ATM_at_type = { ATM_finished, ATM_before_EndSession_12, ATM_before_DispenseCash_11, ATM_before_loop_f4, ATM_to_send_Debit_10, ATM_before_Withdraw_9, ATM_before_opt_f3, ATM_before_Success_8, ATM_to_send_BlockCard_7, ATM_before_Failed_6, ATM_before_alt_f2, ATM_before_Tries_5, ATM_before_Verdict_4, ATM_during_Verify_3, ATM_before_Verify_3, ATM_before_EnterPIN_2, ATM_before_loop_f1 };
mtype:Bank_server_at_type = { Bank_server_finished, Bank_server_to_receive_Debit_10, Bank_server_before_opt_f3, Bank_server_to_receive_BlockCard_7, Bank_server_before_alt_f2, Bank_server_before_Verdict_4, Bank_server_during_Verify_3, Bank_server_before_Verify_3 };

/* The system */
byte run_phase = phase_starting;
bool valid = false;
byte tries = 0;
short Verify_3_timer = -1;  /* time left, or -1 */
byte Verify_3_stage = 0;
bool BlockCard_7_under_way = false;
bool Debit_10_under_way = false;
byte loop_f4_rounds = 0;
bool received_insertCard = false;
bool sent_insertCard = false;
bool received_failed = false;
bool received_success = false;
short time_enterPIN_verdict_4_timer = -1;  /* time left, or -1 */
bool not_time_enterPIN_verdict_4 = false;

/* User */
mtype:User_at_type User_at = User_before_InsertCard_1;

/* ATM */
mtype:ATM_at_type ATM_at = ATM_before_InsertCard_1;

/* Bank server */
mtype:Bank_server_at_type Bank_server_at = Bank_server_before_loop_f1;

#define running (run_phase == phase_running)
#define a_timer_can_move ((Verify_3_stage == 1 && Verify_3_timer == 0) || (Verify_3_stage == 2 && Verify_3_timer == 0))
#define User_can_move ((User_at == User_before_InsertCard_1 && ATM_at == ATM_before_InsertCard_1) || (User_at == User_before_loop_f1 && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && !valid && tries < 3) || (User_at == User_before_EnterPIN_2 && ATM_at == ATM_before_EnterPIN_2) || (User_at == User_before_loop_f1 && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && (valid || tries >= 3)) || (User_at == User_before_alt_f2 && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && !valid) || (User_at == User_before_alt_f2 && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && valid) || (User_at == User_before_opt_f3 && ATM_at == ATM_before_opt_f3 && Bank_server_at == Bank_server_before_opt_f3) || (User_at == User_before_Withdraw_9 && ATM_at == ATM_before_Withdraw_9) || (User_at == User_before_loop_f4 && ATM_at == ATM_before_loop_f4 && (loop_f4_rounds < 1 || loop_f4_rounds < 2)) || (User_at == User_before_loop_f4 && ATM_at == ATM_before_loop_f4 && loop_f4_rounds >= 1))
#define ATM_can_move ((ATM_at == ATM_before_Verify_3 && Bank_server_at == Bank_server_before_Verify_3) || (ATM_at == ATM_during_Verify_3 && Bank_server_at == Bank_server_during_Verify_3 && Verify_3_stage == 3) || ATM_at == ATM_before_Tries_5 || (ATM_at == ATM_before_Failed_6 && User_at == User_before_Failed_6) || ATM_at == ATM_to_send_BlockCard_7 || (ATM_at == ATM_before_Success_8 && User_at == User_before_Success_8) || ATM_at == ATM_to_send_Debit_10 || (ATM_at == ATM_before_DispenseCash_11 && User_at == User_before_DispenseCash_11) || (ATM_at == ATM_before_EndSession_12 && User_at == User_before_EndSession_12))
#define Bank_server_can_move ((Bank_server_at == Bank_server_before_Verdict_4 && ATM_at == ATM_before_Verdict_4) || (Bank_server_at == Bank_server_to_receive_BlockCard_7 && BlockCard_7_under_way) || (Bank_server_at == Bank_server_to_receive_Debit_10 && Debit_10_under_way))
#define system_idle (!a_timer_can_move && !User_can_move && !ATM_can_move && !Bank_server_can_move)
#define system_deadlocked (system_idle && Verify_3_timer <= 0 && !(User_at == User_finished && ATM_at == ATM_finished && Bank_server_at == Bank_server_finished))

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
  /* The inputs get their values. */
  :: d_step { run_phase == phase_starting ->
       printf("step system_starts\n");
       run_phase = phase_running;
     }

  :: d_step { User_at == User_before_InsertCard_1 && ATM_at == ATM_before_InsertCard_1 && running ->
       printf("step InsertCard_1\n");
       /* User -> ATM: message 1 `insertCard(card)` */
       reach(fired_InsertCard_1);
       sent_insertCard = true;
       received_insertCard = true;
       User_at = User_before_loop_f1;
       ATM_at = ATM_before_loop_f1;
     }

  :: d_step { User_at == User_before_loop_f1 && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && !valid && tries < 3 && running ->
       printf("step loop_f1_operand_1\n");
       /* loop f1: enters the operand [!valid && tries < 3] */
       reach(fired_loop_f1_operand_1);
       User_at = User_before_EnterPIN_2;
       ATM_at = ATM_before_EnterPIN_2;
       Bank_server_at = Bank_server_before_Verify_3;
     }

  :: d_step { User_at == User_before_EnterPIN_2 && ATM_at == ATM_before_EnterPIN_2 && running ->
       printf("step EnterPIN_2\n");
       /* User -> ATM: message 2 `enterPIN(pin)` */
       reach(fired_EnterPIN_2);
       time_enterPIN_verdict_4_timer = 5;
       User_at = User_before_loop_f1;
       ATM_at = ATM_before_Verify_3;
     }

  :: d_step { Verify_3_stage == 1 && Verify_3_timer == 0 && running ->
       printf("step Verify_3_may_arrive\n");
       /* message 3 `verify(card, pin)`: may arrive from now on */
       Verify_3_stage = 2;
       Verify_3_timer = 1;
     }

  :: d_step { Verify_3_stage == 2 && running ->
       printf("step Verify_3_arrives_early\n");
       /* message 3 `verify(card, pin)`: arrives */
       Verify_3_stage = 3;
       Verify_3_timer = -1;
     }

  :: d_step { Verify_3_stage == 2 && Verify_3_timer == 0 && running ->
       printf("step Verify_3_arrives\n");
       /* message 3 `verify(card, pin)`: arrives */
       Verify_3_stage = 3;
       Verify_3_timer = -1;
     }

  :: d_step { ATM_at == ATM_before_Verify_3 && Bank_server_at == Bank_server_before_Verify_3 && running ->
       printf("step Verify_3_starts\n");
       /* ATM: sends message 3 `verify(card, pin)` to Bank server */
       Verify_3_timer = 1;
       Verify_3_stage = 1;
       ATM_at = ATM_during_Verify_3;
       Bank_server_at = Bank_server_during_Verify_3;
     }

  :: d_step { ATM_at == ATM_during_Verify_3 && Bank_server_at == Bank_server_during_Verify_3 && Verify_3_stage == 3 && running ->
       printf("step Verify_3\n");
       /* ATM -> Bank server: message 3 `verify(card, pin)` */
       reach(fired_Verify_3);
       Verify_3_stage = 0;
       ATM_at = ATM_before_Verdict_4;
       Bank_server_at = Bank_server_before_Verdict_4;
     }

  :: atomic { Bank_server_at == Bank_server_before_Verdict_4 && ATM_at == ATM_before_Verdict_4 && running ->
       printf("step Verdict_4\n");
       /* Bank server -> ATM: message 4 `valid = verdict()` */
       reach(fired_Verdict_4);
       /* valid: has any value, as `valid = verdict()` leaves it open */
       if
       :: true -> valid = false;
       :: true -> valid = true;
       fi;
       printf("pick %d\n", valid);
       if
       :: time_enterPIN_verdict_4_timer == 0 ->
          not_time_enterPIN_verdict_4 = true;
       :: else
       fi;
       time_enterPIN_verdict_4_timer = -1;
       Bank_server_at = Bank_server_before_loop_f1;
       ATM_at = ATM_before_Tries_5;
     }

  :: d_step { ATM_at == ATM_before_Tries_5 && running ->
       printf("step Tries_5\n");
       /* ATM -> ATM: message 5 `tries++` */
       reach(fired_Tries_5);
       if
       :: tries + 1 < -128 || tries + 1 > 127 ->
          run_phase = phase_failed;  /* ATM: `tries` leaves its range, -128..127 */
       :: else ->
          tries = tries + 1;
       fi;
       ATM_at = ATM_before_loop_f1;
     }

  :: d_step { User_at == User_before_loop_f1 && ATM_at == ATM_before_loop_f1 && Bank_server_at == Bank_server_before_loop_f1 && (valid || tries >= 3) && running ->
       printf("step loop_f1_ends\n");
       /* loop f1: ends */
       User_at = User_before_alt_f2;
       ATM_at = ATM_before_alt_f2;
       Bank_server_at = Bank_server_before_alt_f2;
     }

  :: d_step { User_at == User_before_alt_f2 && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && !valid && running ->
       printf("step alt_f2_operand_1\n");
       /* alt f2: enters the operand [!valid] */
       reach(fired_alt_f2_operand_1);
       User_at = User_before_Failed_6;
       ATM_at = ATM_before_Failed_6;
       Bank_server_at = Bank_server_to_receive_BlockCard_7;
     }

  :: d_step { ATM_at == ATM_before_Failed_6 && User_at == User_before_Failed_6 && running ->
       printf("step Failed_6\n");
       /* ATM -> User: message 6 `failed` */
       reach(fired_Failed_6);
       received_failed = true;
       ATM_at = ATM_to_send_BlockCard_7;
       User_at = User_before_EndSession_12;
     }

  :: d_step { ATM_at == ATM_to_send_BlockCard_7 && running ->
       printf("step send_BlockCard_7\n");
       /* ATM: sends message 7 `blockCard(card)` to Bank server */
       BlockCard_7_under_way = true;
       ATM_at = ATM_before_EndSession_12;
     }

  :: d_step { Bank_server_at == Bank_server_to_receive_BlockCard_7 && BlockCard_7_under_way && running ->
       printf("step receive_BlockCard_7\n");
       /* ATM -> Bank server: message 7 `blockCard(card)` */
       reach(fired_BlockCard_7);
       BlockCard_7_under_way = false;
       Bank_server_at = Bank_server_finished;
     }

  :: d_step { User_at == User_before_alt_f2 && ATM_at == ATM_before_alt_f2 && Bank_server_at == Bank_server_before_alt_f2 && valid && running ->
       printf("step alt_f2_operand_2\n");
       /* alt f2: enters the operand [else] */
       reach(fired_alt_f2_operand_2);
       User_at = User_before_Success_8;
       ATM_at = ATM_before_Success_8;
       Bank_server_at = Bank_server_before_opt_f3;
     }

  :: d_step { ATM_at == ATM_before_Success_8 && User_at == User_before_Success_8 && running ->
       printf("step Success_8\n");
       /* ATM -> User: message 8 `success` */
       reach(fired_Success_8);
       received_success = true;
       ATM_at = ATM_before_opt_f3;
       User_at = User_before_opt_f3;
     }

  :: d_step { User_at == User_before_opt_f3 && ATM_at == ATM_before_opt_f3 && Bank_server_at == Bank_server_before_opt_f3 && running ->
       printf("step opt_f3_operand_1\n");
       /* opt f3: enters the operand [cash is wanted] */
       reach(fired_opt_f3_operand_1);
       User_at = User_before_Withdraw_9;
       ATM_at = ATM_before_Withdraw_9;
       Bank_server_at = Bank_server_to_receive_Debit_10;
     }

  :: d_step { User_at == User_before_Withdraw_9 && ATM_at == ATM_before_Withdraw_9 && running ->
       printf("step Withdraw_9\n");
       /* User -> ATM: message 9 `withdraw(amount)` */
       reach(fired_Withdraw_9);
       User_at = User_before_loop_f4;
       ATM_at = ATM_to_send_Debit_10;
     }

  :: d_step { ATM_at == ATM_to_send_Debit_10 && running ->
       printf("step send_Debit_10\n");
       /* ATM: sends message 10 `debit(amount)` to Bank server */
       Debit_10_under_way = true;
       ATM_at = ATM_before_loop_f4;
     }

  :: d_step { Bank_server_at == Bank_server_to_receive_Debit_10 && Debit_10_under_way && running ->
       printf("step receive_Debit_10\n");
       /* ATM -> Bank server: message 10 `debit(amount)` */
       reach(fired_Debit_10);
       Debit_10_under_way = false;
       Bank_server_at = Bank_server_finished;
     }

  :: d_step { User_at == User_before_loop_f4 && ATM_at == ATM_before_loop_f4 && (loop_f4_rounds < 1 || loop_f4_rounds < 2) && running ->
       printf("step loop_f4_operand_1\n");
       /* loop f4: enters the operand */
       reach(fired_loop_f4_operand_1);
       if
       :: loop_f4_rounds < 2 ->
          loop_f4_rounds = loop_f4_rounds + 1;
       :: else
       fi;
       User_at = User_before_DispenseCash_11;
       ATM_at = ATM_before_DispenseCash_11;
     }

  :: d_step { ATM_at == ATM_before_DispenseCash_11 && User_at == User_before_DispenseCash_11 && running ->
       printf("step DispenseCash_11\n");
       /* ATM -> User: message 11 `dispenseCash` */
       reach(fired_DispenseCash_11);
       ATM_at = ATM_before_loop_f4;
       User_at = User_before_loop_f4;
     }

  :: d_step { User_at == User_before_loop_f4 && ATM_at == ATM_before_loop_f4 && loop_f4_rounds >= 1 && running ->
       printf("step loop_f4_ends\n");
       /* loop f4: ends */
       loop_f4_rounds = 0;
       User_at = User_before_EndSession_12;
       ATM_at = ATM_before_EndSession_12;
     }

  :: d_step { User_at == User_before_opt_f3 && ATM_at == ATM_before_opt_f3 && Bank_server_at == Bank_server_before_opt_f3 && running ->
       printf("step opt_f3_is_skipped\n");
       /* opt f3: is skipped */
       User_at = User_before_EndSession_12;
       ATM_at = ATM_before_EndSession_12;
       Bank_server_at = Bank_server_finished;
     }

  :: d_step { ATM_at == ATM_before_EndSession_12 && User_at == User_before_EndSession_12 && running ->
       printf("step EndSession_12\n");
       /* ATM -> User: message 12 `endSession` */
       reach(fired_EndSession_12);
       ATM_at = ATM_finished;
       User_at = User_finished;
     }

  /* One unit of time passes. */
  :: d_step { system_idle && running ->
       printf("step time_passes\n");
       if
       :: Verify_3_timer > 0 ->
          Verify_3_timer = Verify_3_timer - 1;
       :: else
       fi;
       if
       :: time_enterPIN_verdict_4_timer > 0 ->
          time_enterPIN_verdict_4_timer = time_enterPIN_verdict_4_timer - 1;
       :: else
       fi;
     }
  od
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
never within_bounds { do :: assert(run_phase != phase_failed) od }

/* deadlock-free: the lifelines never get stuck before all have finished */
never deadlock_free { do :: assert(!(running && system_deadlocked)) od }

/* all-reachable: every message can happen and every operand can be entered */
/* With spin -DSURVEY and pan -N survey, each transition that can fire is printed. */

/* card_is_sent_first: AG (received(insertCard) -> sent(insertCard)) */
never card_is_sent_first { do :: assert(!(running && !(!received_insertCard || sent_insertCard))) od }

/* one_verdict: AG !(received(failed) && received(success)) */
never one_verdict { do :: assert(!(running && received_failed && received_success)) od }

/* answers_in_time: AG time(enterPIN, verdict) <= 4 */
never answers_in_time { do :: assert(!(running && not_time_enterPIN_verdict_4)) od }

#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
  do
  ::
    d_step {
      assert(run_phase != phase_failed);
      if :: running && system_deadlocked -> reach(deadlock_free) :: else fi;
      if :: running && !(!received_insertCard || sent_insertCard) -> reach(card_is_sent_first) :: else fi;
      if :: running && received_failed && received_success -> reach(one_verdict) :: else fi;
      if :: running && not_time_enterPIN_verdict_4 -> reach(answers_in_time) :: else fi;
      skip
    };
  od
}
#endif
