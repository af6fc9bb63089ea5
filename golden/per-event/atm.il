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
  var int UserSInsertCard_1_start;
  var int UserSInsertCard_1_prepare;
  var int UserSInsertCard_1_sending;
  var int UserSInsertCard_1_committing;
  var int UserSInsertCard_1_sent;
  var int ATMDInsertCard_1_prepare;
  var int ATMDInsertCard_1_receiving;
  var int ATMDInsertCard_1_committing;
  var int ATMDInsertCard_1_received;
  var int Loop_f1_prepare;
  var int Loop_f1_condition;
  var int Loop_f1_in_loop;
  var int Loop_f1_done;
  var int UserSEnterPIN_2_prepare;
  var int UserSEnterPIN_2_sending;
  var int UserSEnterPIN_2_committing;
  var int UserSEnterPIN_2_sent;
  var int ATMDEnterPIN_2_prepare;
  var int ATMDEnterPIN_2_receiving;
  var int ATMDEnterPIN_2_committing;
  var int ATMDEnterPIN_2_received;
  var int ATMSVerify_3_prepare;
  var int ATMSVerify_3_sending;
  var int ATMSVerify_3_committing;
  var int ATMSVerify_3_sent;
  var int BankServerDVerify_3_prepare;
  var int BankServerDVerify_3_receiving;
  var int BankServerDVerify_3_committing;
  var int BankServerDVerify_3_received;
  var int BankServerSVerdict_4_prepare;
  var int BankServerSVerdict_4_sending;
  var int BankServerSVerdict_4_committing;
  var int BankServerSVerdict_4_sent;
  var int ATMDVerdict_4_prepare;
  var int ATMDVerdict_4_receiving;
  var int ATMDVerdict_4_committing;
  var int ATMDVerdict_4_received;
  var int ATMSTries_5_prepare;
  var int ATMSTries_5_sending;
  var int ATMSTries_5_committing;
  var int ATMSTries_5_sent;
  var int ATMDTries_5_prepare;
  var int ATMDTries_5_receiving;
  var int ATMDTries_5_committing;
  var int ATMDTries_5_received;
  var int Alt_f2_prepare;
  var int Alt_f2_condition;
  var int Alt_f2_in_alt;
  var int Alt_f2_done;
  var int ATMSFailed_6_prepare;
  var int ATMSFailed_6_sending;
  var int ATMSFailed_6_committing;
  var int ATMSFailed_6_sent;
  var int UserDFailed_6_prepare;
  var int UserDFailed_6_receiving;
  var int UserDFailed_6_committing;
  var int UserDFailed_6_received;
  var int ATMSBlockCard_7_prepare;
  var int ATMSBlockCard_7_sending;
  var int ATMSBlockCard_7_committing;
  var int ATMSBlockCard_7_sent;
  var int BankServerDBlockCard_7_prepare;
  var int BankServerDBlockCard_7_receiving;
  var int BankServerDBlockCard_7_committing;
  var int BankServerDBlockCard_7_received;
  var int ATMSSuccess_8_prepare;
  var int ATMSSuccess_8_sending;
  var int ATMSSuccess_8_committing;
  var int ATMSSuccess_8_sent;
  var int UserDSuccess_8_prepare;
  var int UserDSuccess_8_receiving;
  var int UserDSuccess_8_committing;
  var int UserDSuccess_8_received;
  var int Opt_f3_prepare;
  var int Opt_f3_condition;
  var int Opt_f3_in_opt;
  var int Opt_f3_done;
  var int UserSWithdraw_9_prepare;
  var int UserSWithdraw_9_sending;
  var int UserSWithdraw_9_committing;
  var int UserSWithdraw_9_sent;
  var int ATMDWithdraw_9_prepare;
  var int ATMDWithdraw_9_receiving;
  var int ATMDWithdraw_9_committing;
  var int ATMDWithdraw_9_received;
  var int ATMSDebit_10_prepare;
  var int ATMSDebit_10_sending;
  var int ATMSDebit_10_committing;
  var int ATMSDebit_10_sent;
  var int BankServerDDebit_10_prepare;
  var int BankServerDDebit_10_receiving;
  var int BankServerDDebit_10_committing;
  var int BankServerDDebit_10_received;
  var int Loop_f4_prepare;
  var int Loop_f4_condition;
  var int Loop_f4_in_loop;
  var int Loop_f4_done;
  var int ATMSDispenseCash_11_prepare;
  var int ATMSDispenseCash_11_sending;
  var int ATMSDispenseCash_11_committing;
  var int ATMSDispenseCash_11_sent;
  var int UserDDispenseCash_11_prepare;
  var int UserDDispenseCash_11_receiving;
  var int UserDDispenseCash_11_committing;
  var int UserDDispenseCash_11_received;
  var int ATMSEndSession_12_prepare;
  var int ATMSEndSession_12_sending;
  var int ATMSEndSession_12_committing;
  var int ATMSEndSession_12_sent;
  var int UserDEndSession_12_prepare;
  var int UserDEndSession_12_receiving;
  var int UserDEndSession_12_committing;
  var int UserDEndSession_12_received;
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
  var bool in_commit;
  var int main_turn;
  var int main_timer;
  var int Verify_3_stage;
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
  /* UserSInsertCard_1 */
  var int UserSInsertCard_1_at;
  /* ATMDInsertCard_1 */
  var int ATMDInsertCard_1_at;
  /* Loop_f1 */
  var int Loop_f1_at;
  /* UserSEnterPIN_2 */
  var int UserSEnterPIN_2_at;
  /* ATMDEnterPIN_2 */
  var int ATMDEnterPIN_2_at;
  /* ATMSVerify_3 */
  var int ATMSVerify_3_at;
  /* BankServerDVerify_3 */
  var int BankServerDVerify_3_at;
  /* BankServerSVerdict_4 */
  var int BankServerSVerdict_4_at;
  /* ATMDVerdict_4 */
  var int ATMDVerdict_4_at;
  /* ATMSTries_5 */
  var int ATMSTries_5_at;
  /* ATMDTries_5 */
  var int ATMDTries_5_at;
  /* Alt_f2 */
  var int Alt_f2_at;
  /* ATMSFailed_6 */
  var int ATMSFailed_6_at;
  /* UserDFailed_6 */
  var int UserDFailed_6_at;
  /* ATMSBlockCard_7 */
  var int ATMSBlockCard_7_at;
  /* BankServerDBlockCard_7 */
  var int BankServerDBlockCard_7_at;
  /* ATMSSuccess_8 */
  var int ATMSSuccess_8_at;
  /* UserDSuccess_8 */
  var int UserDSuccess_8_at;
  /* Opt_f3 */
  var int Opt_f3_at;
  /* UserSWithdraw_9 */
  var int UserSWithdraw_9_at;
  /* ATMDWithdraw_9 */
  var int ATMDWithdraw_9_at;
  /* ATMSDebit_10 */
  var int ATMSDebit_10_at;
  /* BankServerDDebit_10 */
  var int BankServerDDebit_10_at;
  /* Loop_f4 */
  var int Loop_f4_at;
  /* ATMSDispenseCash_11 */
  var int ATMSDispenseCash_11_at;
  /* UserDDispenseCash_11 */
  var int UserDDispenseCash_11_at;
  /* ATMSEndSession_12 */
  var int ATMSEndSession_12_at;
  /* UserDEndSession_12 */
  var int UserDEndSession_12_at;

  define system_idle = !((Verify_3_stage == 1 && main_timer == 0) || (Verify_3_stage == 2 && main_timer == 0)) && !(UserSInsertCard_1_at == UserSInsertCard_1_start || (UserSInsertCard_1_at == UserSInsertCard_1_prepare && ATMDInsertCard_1_at == ATMDInsertCard_1_prepare && main_turn == 1 && !in_commit) || (UserSInsertCard_1_at == UserSInsertCard_1_sending && ATMDInsertCard_1_at == ATMDInsertCard_1_receiving && main_timer == 0 && !in_commit) || (UserSInsertCard_1_at == UserSInsertCard_1_committing && ATMDInsertCard_1_at == ATMDInsertCard_1_committing)) && !((Loop_f1_at == Loop_f1_prepare && main_turn == 3 && !in_commit) || (Loop_f1_at == Loop_f1_condition && !valid && tries < 3 && !in_commit) || (Loop_f1_at == Loop_f1_condition && (valid || tries >= 3) && !in_commit) || (Loop_f1_at == Loop_f1_in_loop && main_turn == 5 && !in_commit)) && !((UserSEnterPIN_2_at == UserSEnterPIN_2_prepare && ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare && main_turn == 7 && !in_commit) || (UserSEnterPIN_2_at == UserSEnterPIN_2_sending && ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving && main_timer == 0 && !in_commit) || (UserSEnterPIN_2_at == UserSEnterPIN_2_committing && ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing) || (UserSEnterPIN_2_at == UserSEnterPIN_2_sent && ATMDEnterPIN_2_at == ATMDEnterPIN_2_received && main_turn == 7 && !in_commit)) && !((ATMSVerify_3_at == ATMSVerify_3_prepare && BankServerDVerify_3_at == BankServerDVerify_3_prepare && main_turn == 8 && !in_commit) || (ATMSVerify_3_at == ATMSVerify_3_sending && BankServerDVerify_3_at == BankServerDVerify_3_receiving && Verify_3_stage == 3 && !in_commit) || (ATMSVerify_3_at == ATMSVerify_3_committing && BankServerDVerify_3_at == BankServerDVerify_3_committing) || (ATMSVerify_3_at == ATMSVerify_3_sent && BankServerDVerify_3_at == BankServerDVerify_3_received && main_turn == 8 && !in_commit)) && !((BankServerSVerdict_4_at == BankServerSVerdict_4_prepare && ATMDVerdict_4_at == ATMDVerdict_4_prepare && main_turn == 9 && !in_commit) || (BankServerSVerdict_4_at == BankServerSVerdict_4_sending && ATMDVerdict_4_at == ATMDVerdict_4_receiving && main_timer == 0 && !in_commit) || (BankServerSVerdict_4_at == BankServerSVerdict_4_committing && ATMDVerdict_4_at == ATMDVerdict_4_committing) || (BankServerSVerdict_4_at == BankServerSVerdict_4_sent && ATMDVerdict_4_at == ATMDVerdict_4_received && main_turn == 9 && !in_commit)) && !((ATMSTries_5_at == ATMSTries_5_prepare && ATMDTries_5_at == ATMDTries_5_prepare && main_turn == 10 && !in_commit) || (ATMSTries_5_at == ATMSTries_5_sending && ATMDTries_5_at == ATMDTries_5_receiving && main_timer == 0 && !in_commit) || (ATMSTries_5_at == ATMSTries_5_committing && ATMDTries_5_at == ATMDTries_5_committing) || (ATMSTries_5_at == ATMSTries_5_sent && ATMDTries_5_at == ATMDTries_5_received && main_turn == 10 && !in_commit)) && !((Alt_f2_at == Alt_f2_prepare && main_turn == 4 && !in_commit) || (Alt_f2_at == Alt_f2_condition && !valid && !in_commit) || (Alt_f2_at == Alt_f2_condition && valid && !in_commit) || (Alt_f2_at == Alt_f2_in_alt && main_turn == 13 && !in_commit)) && !((ATMSFailed_6_at == ATMSFailed_6_prepare && UserDFailed_6_at == UserDFailed_6_prepare && main_turn == 15 && !in_commit) || (ATMSFailed_6_at == ATMSFailed_6_sending && UserDFailed_6_at == UserDFailed_6_receiving && main_timer == 0 && !in_commit) || (ATMSFailed_6_at == ATMSFailed_6_committing && UserDFailed_6_at == UserDFailed_6_committing)) && !((ATMSBlockCard_7_at == ATMSBlockCard_7_prepare && BankServerDBlockCard_7_at == BankServerDBlockCard_7_prepare && main_turn == 16 && !in_commit) || (ATMSBlockCard_7_at == ATMSBlockCard_7_sending && BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving && main_timer == 0 && !in_commit) || (ATMSBlockCard_7_at == ATMSBlockCard_7_committing && BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing)) && !((ATMSSuccess_8_at == ATMSSuccess_8_prepare && UserDSuccess_8_at == UserDSuccess_8_prepare && main_turn == 17 && !in_commit) || (ATMSSuccess_8_at == ATMSSuccess_8_sending && UserDSuccess_8_at == UserDSuccess_8_receiving && main_timer == 0 && !in_commit) || (ATMSSuccess_8_at == ATMSSuccess_8_committing && UserDSuccess_8_at == UserDSuccess_8_committing)) && !((Opt_f3_at == Opt_f3_prepare && main_turn == 18 && !in_commit) || (Opt_f3_at == Opt_f3_condition && !in_commit) || (Opt_f3_at == Opt_f3_in_opt && main_turn == 19 && !in_commit)) && !((UserSWithdraw_9_at == UserSWithdraw_9_prepare && ATMDWithdraw_9_at == ATMDWithdraw_9_prepare && main_turn == 21 && !in_commit) || (UserSWithdraw_9_at == UserSWithdraw_9_sending && ATMDWithdraw_9_at == ATMDWithdraw_9_receiving && main_timer == 0 && !in_commit) || (UserSWithdraw_9_at == UserSWithdraw_9_committing && ATMDWithdraw_9_at == ATMDWithdraw_9_committing)) && !((ATMSDebit_10_at == ATMSDebit_10_prepare && BankServerDDebit_10_at == BankServerDDebit_10_prepare && main_turn == 22 && !in_commit) || (ATMSDebit_10_at == ATMSDebit_10_sending && BankServerDDebit_10_at == BankServerDDebit_10_receiving && main_timer == 0 && !in_commit) || (ATMSDebit_10_at == ATMSDebit_10_committing && BankServerDDebit_10_at == BankServerDDebit_10_committing)) && !((Loop_f4_at == Loop_f4_prepare && main_turn == 23 && !in_commit) || (Loop_f4_at == Loop_f4_condition && (loop_f4_rounds < 1 || loop_f4_rounds < 2) && !in_commit) || (Loop_f4_at == Loop_f4_condition && loop_f4_rounds >= 1 && !in_commit) || (Loop_f4_at == Loop_f4_in_loop && main_turn == 24 && !in_commit)) && !((ATMSDispenseCash_11_at == ATMSDispenseCash_11_prepare && UserDDispenseCash_11_at == UserDDispenseCash_11_prepare && main_turn == 26 && !in_commit) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_sending && UserDDispenseCash_11_at == UserDDispenseCash_11_receiving && main_timer == 0 && !in_commit) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_committing && UserDDispenseCash_11_at == UserDDispenseCash_11_committing) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_sent && UserDDispenseCash_11_at == UserDDispenseCash_11_received && main_turn == 26 && !in_commit)) && !((ATMSEndSession_12_at == ATMSEndSession_12_prepare && UserDEndSession_12_at == UserDEndSession_12_prepare && main_turn == 12 && !in_commit) || (ATMSEndSession_12_at == ATMSEndSession_12_sending && UserDEndSession_12_at == UserDEndSession_12_receiving && main_timer == 0 && !in_commit) || (ATMSEndSession_12_at == ATMSEndSession_12_committing && UserDEndSession_12_at == UserDEndSession_12_committing));

  process UserSInsertCard_1 {
    stateset start, prepare, sending, committing, sent;
    to start: { }
    /* ATM: begins */
    from start to prepare:
      when (following == 0 && !busy && (run_phase == phase_running)) delay [0,0]:urgent { main_turn = 1; UserSInsertCard_1_at = UserSInsertCard_1_prepare; }
    /* User: sends message 1 `insertCard(card)` to ATM */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDInsertCard_1_at == ATMDInsertCard_1_prepare && main_turn == 1 && !in_commit) delay [0,0]:urgent { main_timer = 1; sent_insertCard = true; UserSInsertCard_1_at = UserSInsertCard_1_sending; ATMDInsertCard_1_at = ATMDInsertCard_1_receiving; following = 1; }
    /* User -> ATM: message 1 `insertCard(card)` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDInsertCard_1_at == ATMDInsertCard_1_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_InsertCard_1; main_timer = -1; in_commit = true; received_insertCard = true; UserSInsertCard_1_at = UserSInsertCard_1_committing; ATMDInsertCard_1_at = ATMDInsertCard_1_committing; following = 1; }
    /* message 1 `insertCard(card)`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDInsertCard_1_at == ATMDInsertCard_1_committing) delay [0,0]:urgent { in_commit = false; main_turn = 3; UserSInsertCard_1_at = UserSInsertCard_1_sent; ATMDInsertCard_1_at = ATMDInsertCard_1_received; following = 1; }
  }

  process ATMDInsertCard_1 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && ATMDInsertCard_1_at == ATMDInsertCard_1_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && ATMDInsertCard_1_at == ATMDInsertCard_1_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && ATMDInsertCard_1_at == ATMDInsertCard_1_received) delay [0,0]:urgent { following = following - 1; }
  }

  process Loop_f1 {
    stateset prepare, condition, in_loop, done;
    to prepare: { }
    /* loop f1: is reached */
    from prepare to condition:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 3 && !in_commit) delay [0,0]:urgent { Loop_f1_at = Loop_f1_condition; }
    /* loop f1: enters the operand [!valid && tries < 3] */
    from condition to in_loop:
      when (following == 0 && !busy && (run_phase == phase_running) && !valid && tries < 3 && !in_commit) delay [0,0]:urgent { fired = fired_loop_f1_operand_1; main_turn = 7; Loop_f1_at = Loop_f1_in_loop; }
    /* loop f1: ends */
    from condition to done:
      when (following == 0 && !busy && (run_phase == phase_running) && (valid || tries >= 3) && !in_commit) delay [0,0]:urgent { main_turn = 4; Loop_f1_at = Loop_f1_done; }
    /* loop f1: goes round */
    from in_loop to condition:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 5 && !in_commit) delay [0,0]:urgent { Loop_f1_at = Loop_f1_condition; }
  }

  process UserSEnterPIN_2 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* User: sends message 2 `enterPIN(pin)` to ATM */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare && main_turn == 7 && !in_commit) delay [0,0]:urgent { main_timer = 1; time_enterPIN_verdict_4_timer = 5; UserSEnterPIN_2_at = UserSEnterPIN_2_sending; ATMDEnterPIN_2_at = ATMDEnterPIN_2_receiving; following = 1; }
    /* User -> ATM: message 2 `enterPIN(pin)` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_EnterPIN_2; main_timer = -1; in_commit = true; UserSEnterPIN_2_at = UserSEnterPIN_2_committing; ATMDEnterPIN_2_at = ATMDEnterPIN_2_committing; following = 1; }
    /* message 2 `enterPIN(pin)`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing) delay [0,0]:urgent { in_commit = false; main_turn = 8; UserSEnterPIN_2_at = UserSEnterPIN_2_sent; ATMDEnterPIN_2_at = ATMDEnterPIN_2_received; following = 1; }
    /* message 2 `enterPIN(pin)`: is due again */
    from sent to prepare:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDEnterPIN_2_at == ATMDEnterPIN_2_received && main_turn == 7 && !in_commit) delay [0,0]:urgent { UserSEnterPIN_2_at = UserSEnterPIN_2_prepare; ATMDEnterPIN_2_at = ATMDEnterPIN_2_prepare; following = 1; }
  }

  process ATMDEnterPIN_2 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && ATMDEnterPIN_2_at == ATMDEnterPIN_2_received) delay [0,0]:urgent { following = following - 1; }
    from received to prepare:
      when (!busy && ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare) delay [0,0]:urgent { following = following - 1; }
  }

  process ATMSVerify_3 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 3 `verify(card, pin)` to Bank server */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDVerify_3_at == BankServerDVerify_3_prepare && main_turn == 8 && !in_commit) delay [0,0]:urgent { main_timer = 1; Verify_3_stage = 1; ATMSVerify_3_at = ATMSVerify_3_sending; BankServerDVerify_3_at = BankServerDVerify_3_receiving; following = 1; }
    /* ATM -> Bank server: message 3 `verify(card, pin)` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDVerify_3_at == BankServerDVerify_3_receiving && Verify_3_stage == 3 && !in_commit) delay [0,0]:urgent { fired = fired_Verify_3; Verify_3_stage = 0; in_commit = true; ATMSVerify_3_at = ATMSVerify_3_committing; BankServerDVerify_3_at = BankServerDVerify_3_committing; following = 1; }
    /* message 3 `verify(card, pin)`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDVerify_3_at == BankServerDVerify_3_committing) delay [0,0]:urgent { in_commit = false; main_turn = 9; ATMSVerify_3_at = ATMSVerify_3_sent; BankServerDVerify_3_at = BankServerDVerify_3_received; following = 1; }
    /* message 3 `verify(card, pin)`: is due again */
    from sent to prepare:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDVerify_3_at == BankServerDVerify_3_received && main_turn == 8 && !in_commit) delay [0,0]:urgent { ATMSVerify_3_at = ATMSVerify_3_prepare; BankServerDVerify_3_at = BankServerDVerify_3_prepare; following = 1; }
  }

  process BankServerDVerify_3 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && BankServerDVerify_3_at == BankServerDVerify_3_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && BankServerDVerify_3_at == BankServerDVerify_3_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && BankServerDVerify_3_at == BankServerDVerify_3_received) delay [0,0]:urgent { following = following - 1; }
    from received to prepare:
      when (!busy && BankServerDVerify_3_at == BankServerDVerify_3_prepare) delay [0,0]:urgent { following = following - 1; }
  }

  process BankServerSVerdict_4 {
    stateset prepare, sending, committing, sent, from_sending;
    to prepare: { }
    /* Bank server: sends message 4 `valid = verdict()` to ATM */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDVerdict_4_at == ATMDVerdict_4_prepare && main_turn == 9 && !in_commit) delay [0,0]:urgent { main_timer = 1; BankServerSVerdict_4_at = BankServerSVerdict_4_sending; ATMDVerdict_4_at = ATMDVerdict_4_receiving; following = 1; }
    /* Bank server -> ATM: message 4 `valid = verdict()` */
    /* valid: has any value, as `valid = verdict()` leaves it open */
    from sending to from_sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDVerdict_4_at == ATMDVerdict_4_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { valid = false; fired = fired_Verdict_4; main_timer = -1; in_commit = true; following = 1; busy = true; }
    /* Bank server -> ATM: message 4 `valid = verdict()` */
    /* valid: has any value, as `valid = verdict()` leaves it open */
    from sending to from_sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDVerdict_4_at == ATMDVerdict_4_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { valid = true; fired = fired_Verdict_4; main_timer = -1; in_commit = true; following = 1; busy = true; }
    from from_sending to committing:
      when (time_enterPIN_verdict_4_timer == 0) delay [0,0]:urgent { not_time_enterPIN_verdict_4 = true; time_enterPIN_verdict_4_timer = -1; BankServerSVerdict_4_at = BankServerSVerdict_4_committing; ATMDVerdict_4_at = ATMDVerdict_4_committing; busy = false; }
    from from_sending to committing:
      when (time_enterPIN_verdict_4_timer != 0) delay [0,0]:urgent { time_enterPIN_verdict_4_timer = -1; BankServerSVerdict_4_at = BankServerSVerdict_4_committing; ATMDVerdict_4_at = ATMDVerdict_4_committing; busy = false; }
    /* message 4 `valid = verdict()`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDVerdict_4_at == ATMDVerdict_4_committing) delay [0,0]:urgent { in_commit = false; main_turn = 10; BankServerSVerdict_4_at = BankServerSVerdict_4_sent; ATMDVerdict_4_at = ATMDVerdict_4_received; following = 1; }
    /* message 4 `valid = verdict()`: is due again */
    from sent to prepare:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDVerdict_4_at == ATMDVerdict_4_received && main_turn == 9 && !in_commit) delay [0,0]:urgent { BankServerSVerdict_4_at = BankServerSVerdict_4_prepare; ATMDVerdict_4_at = ATMDVerdict_4_prepare; following = 1; }
  }

  process ATMDVerdict_4 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && ATMDVerdict_4_at == ATMDVerdict_4_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && ATMDVerdict_4_at == ATMDVerdict_4_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && ATMDVerdict_4_at == ATMDVerdict_4_received) delay [0,0]:urgent { following = following - 1; }
    from received to prepare:
      when (!busy && ATMDVerdict_4_at == ATMDVerdict_4_prepare) delay [0,0]:urgent { following = following - 1; }
  }

  process ATMSTries_5 {
    stateset prepare, sending, committing, sent, from_sending;
    to prepare: { }
    /* ATM: sends message 5 `tries++` to ATM */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDTries_5_at == ATMDTries_5_prepare && main_turn == 10 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSTries_5_at = ATMSTries_5_sending; ATMDTries_5_at = ATMDTries_5_receiving; following = 1; }
    /* ATM -> ATM: message 5 `tries++` */
    from sending to from_sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDTries_5_at == ATMDTries_5_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_Tries_5; following = 1; busy = true; }
    /* ATM: `tries` leaves its range, -128..127 */
    from from_sending to committing:
      when (tries + 1 < -128 || tries + 1 > 127) delay [0,0]:urgent { run_phase = phase_failed; main_timer = -1; in_commit = true; ATMSTries_5_at = ATMSTries_5_committing; ATMDTries_5_at = ATMDTries_5_committing; busy = false; }
    from from_sending to committing:
      when (!(tries + 1 < -128 || tries + 1 > 127)) delay [0,0]:urgent { tries = tries + 1; main_timer = -1; in_commit = true; ATMSTries_5_at = ATMSTries_5_committing; ATMDTries_5_at = ATMDTries_5_committing; busy = false; }
    /* message 5 `tries++`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDTries_5_at == ATMDTries_5_committing) delay [0,0]:urgent { in_commit = false; main_turn = 5; ATMSTries_5_at = ATMSTries_5_sent; ATMDTries_5_at = ATMDTries_5_received; following = 1; }
    /* message 5 `tries++`: is due again */
    from sent to prepare:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDTries_5_at == ATMDTries_5_received && main_turn == 10 && !in_commit) delay [0,0]:urgent { ATMSTries_5_at = ATMSTries_5_prepare; ATMDTries_5_at = ATMDTries_5_prepare; following = 1; }
  }

  process ATMDTries_5 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && ATMDTries_5_at == ATMDTries_5_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && ATMDTries_5_at == ATMDTries_5_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && ATMDTries_5_at == ATMDTries_5_received) delay [0,0]:urgent { following = following - 1; }
    from received to prepare:
      when (!busy && ATMDTries_5_at == ATMDTries_5_prepare) delay [0,0]:urgent { following = following - 1; }
  }

  process Alt_f2 {
    stateset prepare, condition, in_alt, done;
    to prepare: { }
    /* alt f2: is reached */
    from prepare to condition:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 4 && !in_commit) delay [0,0]:urgent { Alt_f2_at = Alt_f2_condition; }
    /* alt f2: enters the operand [!valid] */
    from condition to in_alt:
      when (following == 0 && !busy && (run_phase == phase_running) && !valid && !in_commit) delay [0,0]:urgent { fired = fired_alt_f2_operand_1; main_turn = 15; Alt_f2_at = Alt_f2_in_alt; }
    /* alt f2: enters the operand [else] */
    from condition to in_alt:
      when (following == 0 && !busy && (run_phase == phase_running) && valid && !in_commit) delay [0,0]:urgent { fired = fired_alt_f2_operand_2; main_turn = 17; Alt_f2_at = Alt_f2_in_alt; }
    /* alt f2: is left */
    from in_alt to done:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 13 && !in_commit) delay [0,0]:urgent { main_turn = 12; Alt_f2_at = Alt_f2_done; }
  }

  process ATMSFailed_6 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 6 `failed` to User */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDFailed_6_at == UserDFailed_6_prepare && main_turn == 15 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSFailed_6_at = ATMSFailed_6_sending; UserDFailed_6_at = UserDFailed_6_receiving; following = 1; }
    /* ATM -> User: message 6 `failed` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDFailed_6_at == UserDFailed_6_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_Failed_6; main_timer = -1; in_commit = true; received_failed = true; ATMSFailed_6_at = ATMSFailed_6_committing; UserDFailed_6_at = UserDFailed_6_committing; following = 1; }
    /* message 6 `failed`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDFailed_6_at == UserDFailed_6_committing) delay [0,0]:urgent { in_commit = false; main_turn = 16; ATMSFailed_6_at = ATMSFailed_6_sent; UserDFailed_6_at = UserDFailed_6_received; following = 1; }
  }

  process UserDFailed_6 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && UserDFailed_6_at == UserDFailed_6_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && UserDFailed_6_at == UserDFailed_6_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && UserDFailed_6_at == UserDFailed_6_received) delay [0,0]:urgent { following = following - 1; }
  }

  process ATMSBlockCard_7 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 7 `blockCard(card)` to Bank server */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDBlockCard_7_at == BankServerDBlockCard_7_prepare && main_turn == 16 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSBlockCard_7_at = ATMSBlockCard_7_sending; BankServerDBlockCard_7_at = BankServerDBlockCard_7_receiving; following = 1; }
    /* ATM -> Bank server: message 7 `blockCard(card)` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_BlockCard_7; main_timer = -1; in_commit = true; ATMSBlockCard_7_at = ATMSBlockCard_7_committing; BankServerDBlockCard_7_at = BankServerDBlockCard_7_committing; following = 1; }
    /* message 7 `blockCard(card)`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing) delay [0,0]:urgent { in_commit = false; main_turn = 13; ATMSBlockCard_7_at = ATMSBlockCard_7_sent; BankServerDBlockCard_7_at = BankServerDBlockCard_7_received; following = 1; }
  }

  process BankServerDBlockCard_7 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && BankServerDBlockCard_7_at == BankServerDBlockCard_7_received) delay [0,0]:urgent { following = following - 1; }
  }

  process ATMSSuccess_8 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 8 `success` to User */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDSuccess_8_at == UserDSuccess_8_prepare && main_turn == 17 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSSuccess_8_at = ATMSSuccess_8_sending; UserDSuccess_8_at = UserDSuccess_8_receiving; following = 1; }
    /* ATM -> User: message 8 `success` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDSuccess_8_at == UserDSuccess_8_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_Success_8; main_timer = -1; in_commit = true; received_success = true; ATMSSuccess_8_at = ATMSSuccess_8_committing; UserDSuccess_8_at = UserDSuccess_8_committing; following = 1; }
    /* message 8 `success`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDSuccess_8_at == UserDSuccess_8_committing) delay [0,0]:urgent { in_commit = false; main_turn = 18; ATMSSuccess_8_at = ATMSSuccess_8_sent; UserDSuccess_8_at = UserDSuccess_8_received; following = 1; }
  }

  process UserDSuccess_8 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && UserDSuccess_8_at == UserDSuccess_8_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && UserDSuccess_8_at == UserDSuccess_8_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && UserDSuccess_8_at == UserDSuccess_8_received) delay [0,0]:urgent { following = following - 1; }
  }

  process Opt_f3 {
    stateset prepare, condition, in_opt, done;
    to prepare: { }
    /* opt f3: is reached */
    from prepare to condition:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 18 && !in_commit) delay [0,0]:urgent { Opt_f3_at = Opt_f3_condition; }
    /* opt f3: enters the operand [cash is wanted] */
    from condition to in_opt:
      when (following == 0 && !busy && (run_phase == phase_running) && !in_commit) delay [0,0]:urgent { fired = fired_opt_f3_operand_1; main_turn = 21; Opt_f3_at = Opt_f3_in_opt; }
    /* opt f3: is skipped */
    from condition to done:
      when (following == 0 && !busy && (run_phase == phase_running) && !in_commit) delay [0,0]:urgent { main_turn = 13; Opt_f3_at = Opt_f3_done; }
    /* opt f3: is left */
    from in_opt to done:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 19 && !in_commit) delay [0,0]:urgent { main_turn = 13; Opt_f3_at = Opt_f3_done; }
  }

  process UserSWithdraw_9 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* User: sends message 9 `withdraw(amount)` to ATM */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDWithdraw_9_at == ATMDWithdraw_9_prepare && main_turn == 21 && !in_commit) delay [0,0]:urgent { main_timer = 1; UserSWithdraw_9_at = UserSWithdraw_9_sending; ATMDWithdraw_9_at = ATMDWithdraw_9_receiving; following = 1; }
    /* User -> ATM: message 9 `withdraw(amount)` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDWithdraw_9_at == ATMDWithdraw_9_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_Withdraw_9; main_timer = -1; in_commit = true; UserSWithdraw_9_at = UserSWithdraw_9_committing; ATMDWithdraw_9_at = ATMDWithdraw_9_committing; following = 1; }
    /* message 9 `withdraw(amount)`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && ATMDWithdraw_9_at == ATMDWithdraw_9_committing) delay [0,0]:urgent { in_commit = false; main_turn = 22; UserSWithdraw_9_at = UserSWithdraw_9_sent; ATMDWithdraw_9_at = ATMDWithdraw_9_received; following = 1; }
  }

  process ATMDWithdraw_9 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && ATMDWithdraw_9_at == ATMDWithdraw_9_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && ATMDWithdraw_9_at == ATMDWithdraw_9_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && ATMDWithdraw_9_at == ATMDWithdraw_9_received) delay [0,0]:urgent { following = following - 1; }
  }

  process ATMSDebit_10 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 10 `debit(amount)` to Bank server */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDDebit_10_at == BankServerDDebit_10_prepare && main_turn == 22 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSDebit_10_at = ATMSDebit_10_sending; BankServerDDebit_10_at = BankServerDDebit_10_receiving; following = 1; }
    /* ATM -> Bank server: message 10 `debit(amount)` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDDebit_10_at == BankServerDDebit_10_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_Debit_10; main_timer = -1; in_commit = true; ATMSDebit_10_at = ATMSDebit_10_committing; BankServerDDebit_10_at = BankServerDDebit_10_committing; following = 1; }
    /* message 10 `debit(amount)`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && BankServerDDebit_10_at == BankServerDDebit_10_committing) delay [0,0]:urgent { in_commit = false; main_turn = 23; ATMSDebit_10_at = ATMSDebit_10_sent; BankServerDDebit_10_at = BankServerDDebit_10_received; following = 1; }
  }

  process BankServerDDebit_10 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && BankServerDDebit_10_at == BankServerDDebit_10_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && BankServerDDebit_10_at == BankServerDDebit_10_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && BankServerDDebit_10_at == BankServerDDebit_10_received) delay [0,0]:urgent { following = following - 1; }
  }

  process Loop_f4 {
    stateset prepare, condition, in_loop, done, from_condition;
    to prepare: { }
    /* loop f4: is reached */
    from prepare to condition:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 23 && !in_commit) delay [0,0]:urgent { Loop_f4_at = Loop_f4_condition; }
    /* loop f4: enters the operand */
    from condition to from_condition:
      when (following == 0 && !busy && (run_phase == phase_running) && (loop_f4_rounds < 1 || loop_f4_rounds < 2) && !in_commit) delay [0,0]:urgent { fired = fired_loop_f4_operand_1; busy = true; }
    from from_condition to in_loop:
      when (loop_f4_rounds < 2) delay [0,0]:urgent { loop_f4_rounds = loop_f4_rounds + 1; main_turn = 26; Loop_f4_at = Loop_f4_in_loop; busy = false; }
    from from_condition to in_loop:
      when (loop_f4_rounds >= 2) delay [0,0]:urgent { main_turn = 26; Loop_f4_at = Loop_f4_in_loop; busy = false; }
    /* loop f4: ends */
    from condition to done:
      when (following == 0 && !busy && (run_phase == phase_running) && loop_f4_rounds >= 1 && !in_commit) delay [0,0]:urgent { loop_f4_rounds = 0; main_turn = 19; Loop_f4_at = Loop_f4_done; }
    /* loop f4: goes round */
    from in_loop to condition:
      when (following == 0 && !busy && (run_phase == phase_running) && main_turn == 24 && !in_commit) delay [0,0]:urgent { Loop_f4_at = Loop_f4_condition; }
  }

  process ATMSDispenseCash_11 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 11 `dispenseCash` to User */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDDispenseCash_11_at == UserDDispenseCash_11_prepare && main_turn == 26 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSDispenseCash_11_at = ATMSDispenseCash_11_sending; UserDDispenseCash_11_at = UserDDispenseCash_11_receiving; following = 1; }
    /* ATM -> User: message 11 `dispenseCash` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDDispenseCash_11_at == UserDDispenseCash_11_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_DispenseCash_11; main_timer = -1; in_commit = true; ATMSDispenseCash_11_at = ATMSDispenseCash_11_committing; UserDDispenseCash_11_at = UserDDispenseCash_11_committing; following = 1; }
    /* message 11 `dispenseCash`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDDispenseCash_11_at == UserDDispenseCash_11_committing) delay [0,0]:urgent { in_commit = false; main_turn = 24; ATMSDispenseCash_11_at = ATMSDispenseCash_11_sent; UserDDispenseCash_11_at = UserDDispenseCash_11_received; following = 1; }
    /* message 11 `dispenseCash`: is due again */
    from sent to prepare:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDDispenseCash_11_at == UserDDispenseCash_11_received && main_turn == 26 && !in_commit) delay [0,0]:urgent { ATMSDispenseCash_11_at = ATMSDispenseCash_11_prepare; UserDDispenseCash_11_at = UserDDispenseCash_11_prepare; following = 1; }
  }

  process UserDDispenseCash_11 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && UserDDispenseCash_11_at == UserDDispenseCash_11_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && UserDDispenseCash_11_at == UserDDispenseCash_11_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && UserDDispenseCash_11_at == UserDDispenseCash_11_received) delay [0,0]:urgent { following = following - 1; }
    from received to prepare:
      when (!busy && UserDDispenseCash_11_at == UserDDispenseCash_11_prepare) delay [0,0]:urgent { following = following - 1; }
  }

  process ATMSEndSession_12 {
    stateset prepare, sending, committing, sent;
    to prepare: { }
    /* ATM: sends message 12 `endSession` to User */
    from prepare to sending:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDEndSession_12_at == UserDEndSession_12_prepare && main_turn == 12 && !in_commit) delay [0,0]:urgent { main_timer = 1; ATMSEndSession_12_at = ATMSEndSession_12_sending; UserDEndSession_12_at = UserDEndSession_12_receiving; following = 1; }
    /* ATM -> User: message 12 `endSession` */
    from sending to committing:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDEndSession_12_at == UserDEndSession_12_receiving && main_timer == 0 && !in_commit) delay [0,0]:urgent { fired = fired_EndSession_12; main_timer = -1; in_commit = true; ATMSEndSession_12_at = ATMSEndSession_12_committing; UserDEndSession_12_at = UserDEndSession_12_committing; following = 1; }
    /* message 12 `endSession`: is done */
    from committing to sent:
      when (following == 0 && !busy && (run_phase == phase_running) && UserDEndSession_12_at == UserDEndSession_12_committing) delay [0,0]:urgent { in_commit = false; main_turn = 2; ATMSEndSession_12_at = ATMSEndSession_12_sent; UserDEndSession_12_at = UserDEndSession_12_received; following = 1; }
  }

  process UserDEndSession_12 {
    stateset prepare, receiving, committing, received;
    to prepare: { }
    from prepare to receiving:
      when (!busy && UserDEndSession_12_at == UserDEndSession_12_receiving) delay [0,0]:urgent { following = following - 1; }
    from receiving to committing:
      when (!busy && UserDEndSession_12_at == UserDEndSession_12_committing) delay [0,0]:urgent { following = following - 1; }
    from committing to received:
      when (!busy && UserDEndSession_12_at == UserDEndSession_12_received) delay [0,0]:urgent { following = following - 1; }
  }

  process Runtime {
    stateset Ready;
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      UserSInsertCard_1_start = 0;
      UserSInsertCard_1_prepare = 1;
      UserSInsertCard_1_sending = 2;
      UserSInsertCard_1_committing = 3;
      UserSInsertCard_1_sent = 4;
      ATMDInsertCard_1_prepare = 0;
      ATMDInsertCard_1_receiving = 1;
      ATMDInsertCard_1_committing = 2;
      ATMDInsertCard_1_received = 3;
      Loop_f1_prepare = 0;
      Loop_f1_condition = 1;
      Loop_f1_in_loop = 2;
      Loop_f1_done = 3;
      UserSEnterPIN_2_prepare = 0;
      UserSEnterPIN_2_sending = 1;
      UserSEnterPIN_2_committing = 2;
      UserSEnterPIN_2_sent = 3;
      ATMDEnterPIN_2_prepare = 0;
      ATMDEnterPIN_2_receiving = 1;
      ATMDEnterPIN_2_committing = 2;
      ATMDEnterPIN_2_received = 3;
      ATMSVerify_3_prepare = 0;
      ATMSVerify_3_sending = 1;
      ATMSVerify_3_committing = 2;
      ATMSVerify_3_sent = 3;
      BankServerDVerify_3_prepare = 0;
      BankServerDVerify_3_receiving = 1;
      BankServerDVerify_3_committing = 2;
      BankServerDVerify_3_received = 3;
      BankServerSVerdict_4_prepare = 0;
      BankServerSVerdict_4_sending = 1;
      BankServerSVerdict_4_committing = 2;
      BankServerSVerdict_4_sent = 3;
      ATMDVerdict_4_prepare = 0;
      ATMDVerdict_4_receiving = 1;
      ATMDVerdict_4_committing = 2;
      ATMDVerdict_4_received = 3;
      ATMSTries_5_prepare = 0;
      ATMSTries_5_sending = 1;
      ATMSTries_5_committing = 2;
      ATMSTries_5_sent = 3;
      ATMDTries_5_prepare = 0;
      ATMDTries_5_receiving = 1;
      ATMDTries_5_committing = 2;
      ATMDTries_5_received = 3;
      Alt_f2_prepare = 0;
      Alt_f2_condition = 1;
      Alt_f2_in_alt = 2;
      Alt_f2_done = 3;
      ATMSFailed_6_prepare = 0;
      ATMSFailed_6_sending = 1;
      ATMSFailed_6_committing = 2;
      ATMSFailed_6_sent = 3;
      UserDFailed_6_prepare = 0;
      UserDFailed_6_receiving = 1;
      UserDFailed_6_committing = 2;
      UserDFailed_6_received = 3;
      ATMSBlockCard_7_prepare = 0;
      ATMSBlockCard_7_sending = 1;
      ATMSBlockCard_7_committing = 2;
      ATMSBlockCard_7_sent = 3;
      BankServerDBlockCard_7_prepare = 0;
      BankServerDBlockCard_7_receiving = 1;
      BankServerDBlockCard_7_committing = 2;
      BankServerDBlockCard_7_received = 3;
      ATMSSuccess_8_prepare = 0;
      ATMSSuccess_8_sending = 1;
      ATMSSuccess_8_committing = 2;
      ATMSSuccess_8_sent = 3;
      UserDSuccess_8_prepare = 0;
      UserDSuccess_8_receiving = 1;
      UserDSuccess_8_committing = 2;
      UserDSuccess_8_received = 3;
      Opt_f3_prepare = 0;
      Opt_f3_condition = 1;
      Opt_f3_in_opt = 2;
      Opt_f3_done = 3;
      UserSWithdraw_9_prepare = 0;
      UserSWithdraw_9_sending = 1;
      UserSWithdraw_9_committing = 2;
      UserSWithdraw_9_sent = 3;
      ATMDWithdraw_9_prepare = 0;
      ATMDWithdraw_9_receiving = 1;
      ATMDWithdraw_9_committing = 2;
      ATMDWithdraw_9_received = 3;
      ATMSDebit_10_prepare = 0;
      ATMSDebit_10_sending = 1;
      ATMSDebit_10_committing = 2;
      ATMSDebit_10_sent = 3;
      BankServerDDebit_10_prepare = 0;
      BankServerDDebit_10_receiving = 1;
      BankServerDDebit_10_committing = 2;
      BankServerDDebit_10_received = 3;
      Loop_f4_prepare = 0;
      Loop_f4_condition = 1;
      Loop_f4_in_loop = 2;
      Loop_f4_done = 3;
      ATMSDispenseCash_11_prepare = 0;
      ATMSDispenseCash_11_sending = 1;
      ATMSDispenseCash_11_committing = 2;
      ATMSDispenseCash_11_sent = 3;
      UserDDispenseCash_11_prepare = 0;
      UserDDispenseCash_11_receiving = 1;
      UserDDispenseCash_11_committing = 2;
      UserDDispenseCash_11_received = 3;
      ATMSEndSession_12_prepare = 0;
      ATMSEndSession_12_sending = 1;
      ATMSEndSession_12_committing = 2;
      ATMSEndSession_12_sent = 3;
      UserDEndSession_12_prepare = 0;
      UserDEndSession_12_receiving = 1;
      UserDEndSession_12_committing = 2;
      UserDEndSession_12_received = 3;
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
      main_timer = -1;
      time_enterPIN_verdict_4_timer = -1;
    }
    /* The inputs get their values. */
    from Ready to Ready:
      when (following == 0 && !busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; }
    /* message 3 `verify(card, pin)`: may arrive from now on */
    from Ready to Ready:
      when (following == 0 && !busy && (run_phase == phase_running) && Verify_3_stage == 1 && main_timer == 0) delay [0,0]:urgent { Verify_3_stage = 2; main_timer = 1; }
    /* message 3 `verify(card, pin)`: arrives */
    from Ready to Ready:
      when (following == 0 && !busy && (run_phase == phase_running) && Verify_3_stage == 2) { Verify_3_stage = 3; main_timer = -1; }
    /* message 3 `verify(card, pin)`: arrives */
    from Ready to Ready:
      when (following == 0 && !busy && (run_phase == phase_running) && Verify_3_stage == 2 && main_timer == 0) delay [0,0]:urgent { Verify_3_stage = 3; main_timer = -1; }
    prop {
      within_bounds_state: !busy && run_phase == phase_failed;
      deadlock_free_state: !busy && (run_phase == phase_running) && (system_idle && main_timer <= 0 && main_turn != 2);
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

  process main_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && main_timer == 1) delay [0,0]:urgent { main_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && main_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && main_timer == ticking) delay [1,1]:urgent { main_timer = 0; }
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

  main { UserSInsertCard_1 || ATMDInsertCard_1 || Loop_f1 || UserSEnterPIN_2 || ATMDEnterPIN_2 || ATMSVerify_3 || BankServerDVerify_3 || BankServerSVerdict_4 || ATMDVerdict_4 || ATMSTries_5 || ATMDTries_5 || Alt_f2 || ATMSFailed_6 || UserDFailed_6 || ATMSBlockCard_7 || BankServerDBlockCard_7 || ATMSSuccess_8 || UserDSuccess_8 || Opt_f3 || UserSWithdraw_9 || ATMDWithdraw_9 || ATMSDebit_10 || BankServerDDebit_10 || Loop_f4 || ATMSDispenseCash_11 || UserDDispenseCash_11 || ATMSEndSession_12 || UserDEndSession_12 || Runtime || main_timer_clock || time_enterPIN_verdict_4_timer_clock }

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
