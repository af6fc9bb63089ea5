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
#define UserSInsertCard_1_start 0
#define ATMDInsertCard_1_prepare 0
#define Loop_f1_prepare 0
#define UserSEnterPIN_2_prepare 0
#define ATMDEnterPIN_2_prepare 0
#define ATMSVerify_3_prepare 0
#define BankServerDVerify_3_prepare 0
#define BankServerSVerdict_4_prepare 0
#define ATMDVerdict_4_prepare 0
#define ATMSTries_5_prepare 0
#define ATMDTries_5_prepare 0
#define Alt_f2_prepare 0
#define ATMSFailed_6_prepare 0
#define UserDFailed_6_prepare 0
#define ATMSBlockCard_7_prepare 0
#define BankServerDBlockCard_7_prepare 0
#define ATMSSuccess_8_prepare 0
#define UserDSuccess_8_prepare 0
#define Opt_f3_prepare 0
#define UserSWithdraw_9_prepare 0
#define ATMDWithdraw_9_prepare 0
#define ATMSDebit_10_prepare 0
#define BankServerDDebit_10_prepare 0
#define Loop_f4_prepare 0
#define ATMSDispenseCash_11_prepare 0
#define UserDDispenseCash_11_prepare 0
#define ATMSEndSession_12_prepare 0
#define UserDEndSession_12_prepare 0

/* Spin numbers these from the last, which is 1. */
mtype:UserSInsertCard_1_at_type = { UserSInsertCard_1_sent, UserSInsertCard_1_committing, UserSInsertCard_1_sending, UserSInsertCard_1_prepare };
mtype:ATMDInsertCard_1_at_type = { ATMDInsertCard_1_received, ATMDInsertCard_1_committing, ATMDInsertCard_1_receiving };
mtype:Loop_f1_at_type = { Loop_f1_done, Loop_f1_in_loop, Loop_f1_condition };
mtype:UserSEnterPIN_2_at_type = { UserSEnterPIN_2_sent, UserSEnterPIN_2_committing, UserSEnterPIN_2_sending };
mtype:ATMDEnterPIN_2_at_type = { ATMDEnterPIN_2_received, ATMDEnterPIN_2_committing, ATMDEnterPIN_2_receiving };
mtype:ATMSVerify_3_at_type = { ATMSVerify_3_sent, ATMSVerify_3_committing, ATMSVerify_3_sending };
mtype:BankServerDVerify_3_at_type = { BankServerDVerify_3_received, BankServerDVerify_3_committing, BankServerDVerify_3_receiving };
mtype:BankServerSVerdict_4_at_type = { BankServerSVerdict_4_sent, BankServerSVerdict_4_committing, BankServerSVerdict_4_sending };
mtype:ATMDVerdict_4_at_type = { ATMDVerdict_4_received, ATMDVerdict_4_committing, ATMDVerdict_4_receiving };
mtype:ATMSTries_5_at_type = { ATMSTries_5_sent, ATMSTries_5_committing, ATMSTries_5_sending };
mtype:ATMDTries_5_at_type = { ATMDTries_5_received, ATMDTries_5_committing, ATMDTries_5_receiving };
mtype:Alt_f2_at_type = { Alt_f2_done, Alt_f2_in_alt, Alt_f2_condition };
mtype:ATMSFailed_6_at_type = { ATMSFailed_6_sent, ATMSFailed_6_committing, ATMSFailed_6_sending };
mtype:UserDFailed_6_at_type = { UserDFailed_6_received, UserDFailed_6_committing, UserDFailed_6_receiving };
mtype:ATMSBlockCard_7_at_type = { ATMSBlockCard_7_sent, ATMSBlockCard_7_committing, ATMSBlockCard_7_sending };
mtype:BankServerDBlockCard_7_at_type = { BankServerDBlockCard_7_received, BankServerDBlockCard_7_committing, BankServerDBlockCard_7_receiving };
mtype:ATMSSuccess_8_at_type = { ATMSSuccess_8_sent, ATMSSuccess_8_committing, ATMSSuccess_8_sending };
mtype:UserDSuccess_8_at_type = { UserDSuccess_8_received, UserDSuccess_8_committing, UserDSuccess_8_receiving };
mtype:Opt_f3_at_type = { Opt_f3_done, Opt_f3_in_opt, Opt_f3_condition };
mtype:UserSWithdraw_9_at_type = { UserSWithdraw_9_sent, UserSWithdraw_9_committing, UserSWithdraw_9_sending };
mtype:ATMDWithdraw_9_at_type = { ATMDWithdraw_9_received, ATMDWithdraw_9_committing, ATMDWithdraw_9_receiving };
mtype:ATMSDebit_10_at_type = { ATMSDebit_10_sent, ATMSDebit_10_committing, ATMSDebit_10_sending };
mtype:BankServerDDebit_10_at_type = { BankServerDDebit_10_received, BankServerDDebit_10_committing, BankServerDDebit_10_receiving };
mtype:Loop_f4_at_type = { Loop_f4_done, Loop_f4_in_loop, Loop_f4_condition };
mtype:ATMSDispenseCash_11_at_type = { ATMSDispenseCash_11_sent, ATMSDispenseCash_11_committing, ATMSDispenseCash_11_sending };
mtype:UserDDispenseCash_11_at_type = { UserDDispenseCash_11_received, UserDDispenseCash_11_committing, UserDDispenseCash_11_receiving };
mtype:ATMSEndSession_12_at_type = { ATMSEndSession_12_sent, ATMSEndSession_12_committing, ATMSEndSession_12_sending };
mtype:UserDEndSession_12_at_type = { UserDEndSession_12_received, UserDEndSession_12_committing, UserDEndSession_12_receiving };

/* The system */
byte run_phase = phase_starting;
bool valid = false;
byte tries = 0;
bool in_commit = false;
byte main_turn = 0;
short main_timer = -1;  /* time left, or -1 */
byte Verify_3_stage = 0;
byte loop_f4_rounds = 0;
bool received_insertCard = false;
bool sent_insertCard = false;
bool received_failed = false;
bool received_success = false;
short time_enterPIN_verdict_4_timer = -1;  /* time left, or -1 */
bool not_time_enterPIN_verdict_4 = false;

/* UserSInsertCard_1 */
mtype:UserSInsertCard_1_at_type UserSInsertCard_1_at = UserSInsertCard_1_start;

/* ATMDInsertCard_1 */
mtype:ATMDInsertCard_1_at_type ATMDInsertCard_1_at = ATMDInsertCard_1_prepare;

/* Loop_f1 */
mtype:Loop_f1_at_type Loop_f1_at = Loop_f1_prepare;

/* UserSEnterPIN_2 */
mtype:UserSEnterPIN_2_at_type UserSEnterPIN_2_at = UserSEnterPIN_2_prepare;

/* ATMDEnterPIN_2 */
mtype:ATMDEnterPIN_2_at_type ATMDEnterPIN_2_at = ATMDEnterPIN_2_prepare;

/* ATMSVerify_3 */
mtype:ATMSVerify_3_at_type ATMSVerify_3_at = ATMSVerify_3_prepare;

/* BankServerDVerify_3 */
mtype:BankServerDVerify_3_at_type BankServerDVerify_3_at = BankServerDVerify_3_prepare;

/* BankServerSVerdict_4 */
mtype:BankServerSVerdict_4_at_type BankServerSVerdict_4_at = BankServerSVerdict_4_prepare;

/* ATMDVerdict_4 */
mtype:ATMDVerdict_4_at_type ATMDVerdict_4_at = ATMDVerdict_4_prepare;

/* ATMSTries_5 */
mtype:ATMSTries_5_at_type ATMSTries_5_at = ATMSTries_5_prepare;

/* ATMDTries_5 */
mtype:ATMDTries_5_at_type ATMDTries_5_at = ATMDTries_5_prepare;

/* Alt_f2 */
mtype:Alt_f2_at_type Alt_f2_at = Alt_f2_prepare;

/* ATMSFailed_6 */
mtype:ATMSFailed_6_at_type ATMSFailed_6_at = ATMSFailed_6_prepare;

/* UserDFailed_6 */
mtype:UserDFailed_6_at_type UserDFailed_6_at = UserDFailed_6_prepare;

/* ATMSBlockCard_7 */
mtype:ATMSBlockCard_7_at_type ATMSBlockCard_7_at = ATMSBlockCard_7_prepare;

/* BankServerDBlockCard_7 */
mtype:BankServerDBlockCard_7_at_type BankServerDBlockCard_7_at = BankServerDBlockCard_7_prepare;

/* ATMSSuccess_8 */
mtype:ATMSSuccess_8_at_type ATMSSuccess_8_at = ATMSSuccess_8_prepare;

/* UserDSuccess_8 */
mtype:UserDSuccess_8_at_type UserDSuccess_8_at = UserDSuccess_8_prepare;

/* Opt_f3 */
mtype:Opt_f3_at_type Opt_f3_at = Opt_f3_prepare;

/* UserSWithdraw_9 */
mtype:UserSWithdraw_9_at_type UserSWithdraw_9_at = UserSWithdraw_9_prepare;

/* ATMDWithdraw_9 */
mtype:ATMDWithdraw_9_at_type ATMDWithdraw_9_at = ATMDWithdraw_9_prepare;

/* ATMSDebit_10 */
mtype:ATMSDebit_10_at_type ATMSDebit_10_at = ATMSDebit_10_prepare;

/* BankServerDDebit_10 */
mtype:BankServerDDebit_10_at_type BankServerDDebit_10_at = BankServerDDebit_10_prepare;

/* Loop_f4 */
mtype:Loop_f4_at_type Loop_f4_at = Loop_f4_prepare;

/* ATMSDispenseCash_11 */
mtype:ATMSDispenseCash_11_at_type ATMSDispenseCash_11_at = ATMSDispenseCash_11_prepare;

/* UserDDispenseCash_11 */
mtype:UserDDispenseCash_11_at_type UserDDispenseCash_11_at = UserDDispenseCash_11_prepare;

/* ATMSEndSession_12 */
mtype:ATMSEndSession_12_at_type ATMSEndSession_12_at = ATMSEndSession_12_prepare;

/* UserDEndSession_12 */
mtype:UserDEndSession_12_at_type UserDEndSession_12_at = UserDEndSession_12_prepare;

#define running (run_phase == phase_running)
#define a_timer_can_move ((Verify_3_stage == 1 && main_timer == 0) || (Verify_3_stage == 2 && main_timer == 0))
#define UserSInsertCard_1_can_move (UserSInsertCard_1_at == UserSInsertCard_1_start || (UserSInsertCard_1_at == UserSInsertCard_1_prepare && ATMDInsertCard_1_at == ATMDInsertCard_1_prepare && main_turn == 1 && !in_commit) || (UserSInsertCard_1_at == UserSInsertCard_1_sending && ATMDInsertCard_1_at == ATMDInsertCard_1_receiving && main_timer == 0 && !in_commit) || (UserSInsertCard_1_at == UserSInsertCard_1_committing && ATMDInsertCard_1_at == ATMDInsertCard_1_committing))
#define Loop_f1_can_move ((Loop_f1_at == Loop_f1_prepare && main_turn == 3 && !in_commit) || (Loop_f1_at == Loop_f1_condition && !valid && tries < 3 && !in_commit) || (Loop_f1_at == Loop_f1_condition && (valid || tries >= 3) && !in_commit) || (Loop_f1_at == Loop_f1_in_loop && main_turn == 5 && !in_commit))
#define UserSEnterPIN_2_can_move ((UserSEnterPIN_2_at == UserSEnterPIN_2_prepare && ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare && main_turn == 7 && !in_commit) || (UserSEnterPIN_2_at == UserSEnterPIN_2_sending && ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving && main_timer == 0 && !in_commit) || (UserSEnterPIN_2_at == UserSEnterPIN_2_committing && ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing) || (UserSEnterPIN_2_at == UserSEnterPIN_2_sent && ATMDEnterPIN_2_at == ATMDEnterPIN_2_received && main_turn == 7 && !in_commit))
#define ATMSVerify_3_can_move ((ATMSVerify_3_at == ATMSVerify_3_prepare && BankServerDVerify_3_at == BankServerDVerify_3_prepare && main_turn == 8 && !in_commit) || (ATMSVerify_3_at == ATMSVerify_3_sending && BankServerDVerify_3_at == BankServerDVerify_3_receiving && Verify_3_stage == 3 && !in_commit) || (ATMSVerify_3_at == ATMSVerify_3_committing && BankServerDVerify_3_at == BankServerDVerify_3_committing) || (ATMSVerify_3_at == ATMSVerify_3_sent && BankServerDVerify_3_at == BankServerDVerify_3_received && main_turn == 8 && !in_commit))
#define BankServerSVerdict_4_can_move ((BankServerSVerdict_4_at == BankServerSVerdict_4_prepare && ATMDVerdict_4_at == ATMDVerdict_4_prepare && main_turn == 9 && !in_commit) || (BankServerSVerdict_4_at == BankServerSVerdict_4_sending && ATMDVerdict_4_at == ATMDVerdict_4_receiving && main_timer == 0 && !in_commit) || (BankServerSVerdict_4_at == BankServerSVerdict_4_committing && ATMDVerdict_4_at == ATMDVerdict_4_committing) || (BankServerSVerdict_4_at == BankServerSVerdict_4_sent && ATMDVerdict_4_at == ATMDVerdict_4_received && main_turn == 9 && !in_commit))
#define ATMSTries_5_can_move ((ATMSTries_5_at == ATMSTries_5_prepare && ATMDTries_5_at == ATMDTries_5_prepare && main_turn == 10 && !in_commit) || (ATMSTries_5_at == ATMSTries_5_sending && ATMDTries_5_at == ATMDTries_5_receiving && main_timer == 0 && !in_commit) || (ATMSTries_5_at == ATMSTries_5_committing && ATMDTries_5_at == ATMDTries_5_committing) || (ATMSTries_5_at == ATMSTries_5_sent && ATMDTries_5_at == ATMDTries_5_received && main_turn == 10 && !in_commit))
#define Alt_f2_can_move ((Alt_f2_at == Alt_f2_prepare && main_turn == 4 && !in_commit) || (Alt_f2_at == Alt_f2_condition && !valid && !in_commit) || (Alt_f2_at == Alt_f2_condition && valid && !in_commit) || (Alt_f2_at == Alt_f2_in_alt && main_turn == 13 && !in_commit))
#define ATMSFailed_6_can_move ((ATMSFailed_6_at == ATMSFailed_6_prepare && UserDFailed_6_at == UserDFailed_6_prepare && main_turn == 15 && !in_commit) || (ATMSFailed_6_at == ATMSFailed_6_sending && UserDFailed_6_at == UserDFailed_6_receiving && main_timer == 0 && !in_commit) || (ATMSFailed_6_at == ATMSFailed_6_committing && UserDFailed_6_at == UserDFailed_6_committing))
#define ATMSBlockCard_7_can_move ((ATMSBlockCard_7_at == ATMSBlockCard_7_prepare && BankServerDBlockCard_7_at == BankServerDBlockCard_7_prepare && main_turn == 16 && !in_commit) || (ATMSBlockCard_7_at == ATMSBlockCard_7_sending && BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving && main_timer == 0 && !in_commit) || (ATMSBlockCard_7_at == ATMSBlockCard_7_committing && BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing))
#define ATMSSuccess_8_can_move ((ATMSSuccess_8_at == ATMSSuccess_8_prepare && UserDSuccess_8_at == UserDSuccess_8_prepare && main_turn == 17 && !in_commit) || (ATMSSuccess_8_at == ATMSSuccess_8_sending && UserDSuccess_8_at == UserDSuccess_8_receiving && main_timer == 0 && !in_commit) || (ATMSSuccess_8_at == ATMSSuccess_8_committing && UserDSuccess_8_at == UserDSuccess_8_committing))
#define Opt_f3_can_move ((Opt_f3_at == Opt_f3_prepare && main_turn == 18 && !in_commit) || (Opt_f3_at == Opt_f3_condition && !in_commit) || (Opt_f3_at == Opt_f3_in_opt && main_turn == 19 && !in_commit))
#define UserSWithdraw_9_can_move ((UserSWithdraw_9_at == UserSWithdraw_9_prepare && ATMDWithdraw_9_at == ATMDWithdraw_9_prepare && main_turn == 21 && !in_commit) || (UserSWithdraw_9_at == UserSWithdraw_9_sending && ATMDWithdraw_9_at == ATMDWithdraw_9_receiving && main_timer == 0 && !in_commit) || (UserSWithdraw_9_at == UserSWithdraw_9_committing && ATMDWithdraw_9_at == ATMDWithdraw_9_committing))
#define ATMSDebit_10_can_move ((ATMSDebit_10_at == ATMSDebit_10_prepare && BankServerDDebit_10_at == BankServerDDebit_10_prepare && main_turn == 22 && !in_commit) || (ATMSDebit_10_at == ATMSDebit_10_sending && BankServerDDebit_10_at == BankServerDDebit_10_receiving && main_timer == 0 && !in_commit) || (ATMSDebit_10_at == ATMSDebit_10_committing && BankServerDDebit_10_at == BankServerDDebit_10_committing))
#define Loop_f4_can_move ((Loop_f4_at == Loop_f4_prepare && main_turn == 23 && !in_commit) || (Loop_f4_at == Loop_f4_condition && (loop_f4_rounds < 1 || loop_f4_rounds < 2) && !in_commit) || (Loop_f4_at == Loop_f4_condition && loop_f4_rounds >= 1 && !in_commit) || (Loop_f4_at == Loop_f4_in_loop && main_turn == 24 && !in_commit))
#define ATMSDispenseCash_11_can_move ((ATMSDispenseCash_11_at == ATMSDispenseCash_11_prepare && UserDDispenseCash_11_at == UserDDispenseCash_11_prepare && main_turn == 26 && !in_commit) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_sending && UserDDispenseCash_11_at == UserDDispenseCash_11_receiving && main_timer == 0 && !in_commit) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_committing && UserDDispenseCash_11_at == UserDDispenseCash_11_committing) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_sent && UserDDispenseCash_11_at == UserDDispenseCash_11_received && main_turn == 26 && !in_commit))
#define ATMSEndSession_12_can_move ((ATMSEndSession_12_at == ATMSEndSession_12_prepare && UserDEndSession_12_at == UserDEndSession_12_prepare && main_turn == 12 && !in_commit) || (ATMSEndSession_12_at == ATMSEndSession_12_sending && UserDEndSession_12_at == UserDEndSession_12_receiving && main_timer == 0 && !in_commit) || (ATMSEndSession_12_at == ATMSEndSession_12_committing && UserDEndSession_12_at == UserDEndSession_12_committing))
#define system_idle (!a_timer_can_move && !UserSInsertCard_1_can_move && !Loop_f1_can_move && !UserSEnterPIN_2_can_move && !ATMSVerify_3_can_move && !BankServerSVerdict_4_can_move && !ATMSTries_5_can_move && !Alt_f2_can_move && !ATMSFailed_6_can_move && !ATMSBlockCard_7_can_move && !ATMSSuccess_8_can_move && !Opt_f3_can_move && !UserSWithdraw_9_can_move && !ATMSDebit_10_can_move && !Loop_f4_can_move && !ATMSDispenseCash_11_can_move && !ATMSEndSession_12_can_move)
#define system_deadlocked (system_idle && main_timer <= 0 && main_turn != 2)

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

  :: d_step { UserSInsertCard_1_at == UserSInsertCard_1_start && running ->
       printf("step diagram_begins\n");
       /* ATM: begins */
       main_turn = 1;
       UserSInsertCard_1_at = UserSInsertCard_1_prepare;
     }

  :: d_step { UserSInsertCard_1_at == UserSInsertCard_1_prepare && ATMDInsertCard_1_at == ATMDInsertCard_1_prepare && main_turn == 1 && !in_commit && running ->
       printf("step InsertCard_1_starts\n");
       /* User: sends message 1 `insertCard(card)` to ATM */
       main_timer = 1;
       sent_insertCard = true;
       UserSInsertCard_1_at = UserSInsertCard_1_sending;
       ATMDInsertCard_1_at = ATMDInsertCard_1_receiving;
     }

  :: d_step { UserSInsertCard_1_at == UserSInsertCard_1_sending && ATMDInsertCard_1_at == ATMDInsertCard_1_receiving && main_timer == 0 && !in_commit && running ->
       printf("step InsertCard_1\n");
       /* User -> ATM: message 1 `insertCard(card)` */
       reach(fired_InsertCard_1);
       main_timer = -1;
       in_commit = true;
       received_insertCard = true;
       UserSInsertCard_1_at = UserSInsertCard_1_committing;
       ATMDInsertCard_1_at = ATMDInsertCard_1_committing;
     }

  :: d_step { UserSInsertCard_1_at == UserSInsertCard_1_committing && ATMDInsertCard_1_at == ATMDInsertCard_1_committing && running ->
       printf("step InsertCard_1_is_done\n");
       /* message 1 `insertCard(card)`: is done */
       in_commit = false;
       main_turn = 3;
       UserSInsertCard_1_at = UserSInsertCard_1_sent;
       ATMDInsertCard_1_at = ATMDInsertCard_1_received;
     }

  :: d_step { Loop_f1_at == Loop_f1_prepare && main_turn == 3 && !in_commit && running ->
       printf("step loop_f1_is_reached\n");
       /* loop f1: is reached */
       Loop_f1_at = Loop_f1_condition;
     }

  :: d_step { UserSEnterPIN_2_at == UserSEnterPIN_2_prepare && ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare && main_turn == 7 && !in_commit && running ->
       printf("step EnterPIN_2_starts\n");
       /* User: sends message 2 `enterPIN(pin)` to ATM */
       main_timer = 1;
       time_enterPIN_verdict_4_timer = 5;
       UserSEnterPIN_2_at = UserSEnterPIN_2_sending;
       ATMDEnterPIN_2_at = ATMDEnterPIN_2_receiving;
     }

  :: d_step { UserSEnterPIN_2_at == UserSEnterPIN_2_sending && ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving && main_timer == 0 && !in_commit && running ->
       printf("step EnterPIN_2\n");
       /* User -> ATM: message 2 `enterPIN(pin)` */
       reach(fired_EnterPIN_2);
       main_timer = -1;
       in_commit = true;
       UserSEnterPIN_2_at = UserSEnterPIN_2_committing;
       ATMDEnterPIN_2_at = ATMDEnterPIN_2_committing;
     }

  :: d_step { UserSEnterPIN_2_at == UserSEnterPIN_2_committing && ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing && running ->
       printf("step EnterPIN_2_is_done\n");
       /* message 2 `enterPIN(pin)`: is done */
       in_commit = false;
       main_turn = 8;
       UserSEnterPIN_2_at = UserSEnterPIN_2_sent;
       ATMDEnterPIN_2_at = ATMDEnterPIN_2_received;
     }

  :: d_step { UserSEnterPIN_2_at == UserSEnterPIN_2_sent && ATMDEnterPIN_2_at == ATMDEnterPIN_2_received && main_turn == 7 && !in_commit && running ->
       printf("step EnterPIN_2_again\n");
       /* message 2 `enterPIN(pin)`: is due again */
       UserSEnterPIN_2_at = UserSEnterPIN_2_prepare;
       ATMDEnterPIN_2_at = ATMDEnterPIN_2_prepare;
     }

  :: d_step { Verify_3_stage == 1 && main_timer == 0 && running ->
       printf("step Verify_3_may_arrive\n");
       /* message 3 `verify(card, pin)`: may arrive from now on */
       Verify_3_stage = 2;
       main_timer = 1;
     }

  :: d_step { Verify_3_stage == 2 && running ->
       printf("step Verify_3_arrives_early\n");
       /* message 3 `verify(card, pin)`: arrives */
       Verify_3_stage = 3;
       main_timer = -1;
     }

  :: d_step { Verify_3_stage == 2 && main_timer == 0 && running ->
       printf("step Verify_3_arrives\n");
       /* message 3 `verify(card, pin)`: arrives */
       Verify_3_stage = 3;
       main_timer = -1;
     }

  :: d_step { ATMSVerify_3_at == ATMSVerify_3_prepare && BankServerDVerify_3_at == BankServerDVerify_3_prepare && main_turn == 8 && !in_commit && running ->
       printf("step Verify_3_starts\n");
       /* ATM: sends message 3 `verify(card, pin)` to Bank server */
       main_timer = 1;
       Verify_3_stage = 1;
       ATMSVerify_3_at = ATMSVerify_3_sending;
       BankServerDVerify_3_at = BankServerDVerify_3_receiving;
     }

  :: d_step { ATMSVerify_3_at == ATMSVerify_3_sending && BankServerDVerify_3_at == BankServerDVerify_3_receiving && Verify_3_stage == 3 && !in_commit && running ->
       printf("step Verify_3\n");
       /* ATM -> Bank server: message 3 `verify(card, pin)` */
       reach(fired_Verify_3);
       Verify_3_stage = 0;
       in_commit = true;
       ATMSVerify_3_at = ATMSVerify_3_committing;
       BankServerDVerify_3_at = BankServerDVerify_3_committing;
     }

  :: d_step { ATMSVerify_3_at == ATMSVerify_3_committing && BankServerDVerify_3_at == BankServerDVerify_3_committing && running ->
       printf("step Verify_3_is_done\n");
       /* message 3 `verify(card, pin)`: is done */
       in_commit = false;
       main_turn = 9;
       ATMSVerify_3_at = ATMSVerify_3_sent;
       BankServerDVerify_3_at = BankServerDVerify_3_received;
     }

  :: d_step { ATMSVerify_3_at == ATMSVerify_3_sent && BankServerDVerify_3_at == BankServerDVerify_3_received && main_turn == 8 && !in_commit && running ->
       printf("step Verify_3_again\n");
       /* message 3 `verify(card, pin)`: is due again */
       ATMSVerify_3_at = ATMSVerify_3_prepare;
       BankServerDVerify_3_at = BankServerDVerify_3_prepare;
     }

  :: d_step { BankServerSVerdict_4_at == BankServerSVerdict_4_prepare && ATMDVerdict_4_at == ATMDVerdict_4_prepare && main_turn == 9 && !in_commit && running ->
       printf("step Verdict_4_starts\n");
       /* Bank server: sends message 4 `valid = verdict()` to ATM */
       main_timer = 1;
       BankServerSVerdict_4_at = BankServerSVerdict_4_sending;
       ATMDVerdict_4_at = ATMDVerdict_4_receiving;
     }

  :: atomic { BankServerSVerdict_4_at == BankServerSVerdict_4_sending && ATMDVerdict_4_at == ATMDVerdict_4_receiving && main_timer == 0 && !in_commit && running ->
       printf("step Verdict_4\n");
       /* Bank server -> ATM: message 4 `valid = verdict()` */
       reach(fired_Verdict_4);
       /* valid: has any value, as `valid = verdict()` leaves it open */
       if
       :: true -> valid = false;
       :: true -> valid = true;
       fi;
       printf("pick %d\n", valid);
       main_timer = -1;
       in_commit = true;
       if
       :: time_enterPIN_verdict_4_timer == 0 ->
          not_time_enterPIN_verdict_4 = true;
       :: else
       fi;
       time_enterPIN_verdict_4_timer = -1;
       BankServerSVerdict_4_at = BankServerSVerdict_4_committing;
       ATMDVerdict_4_at = ATMDVerdict_4_committing;
     }

  :: d_step { BankServerSVerdict_4_at == BankServerSVerdict_4_committing && ATMDVerdict_4_at == ATMDVerdict_4_committing && running ->
       printf("step Verdict_4_is_done\n");
       /* message 4 `valid = verdict()`: is done */
       in_commit = false;
       main_turn = 10;
       BankServerSVerdict_4_at = BankServerSVerdict_4_sent;
       ATMDVerdict_4_at = ATMDVerdict_4_received;
     }

  :: d_step { BankServerSVerdict_4_at == BankServerSVerdict_4_sent && ATMDVerdict_4_at == ATMDVerdict_4_received && main_turn == 9 && !in_commit && running ->
       printf("step Verdict_4_again\n");
       /* message 4 `valid = verdict()`: is due again */
       BankServerSVerdict_4_at = BankServerSVerdict_4_prepare;
       ATMDVerdict_4_at = ATMDVerdict_4_prepare;
     }

  :: d_step { ATMSTries_5_at == ATMSTries_5_prepare && ATMDTries_5_at == ATMDTries_5_prepare && main_turn == 10 && !in_commit && running ->
       printf("step Tries_5_starts\n");
       /* ATM: sends message 5 `tries++` to ATM */
       main_timer = 1;
       ATMSTries_5_at = ATMSTries_5_sending;
       ATMDTries_5_at = ATMDTries_5_receiving;
     }

  :: d_step { ATMSTries_5_at == ATMSTries_5_sending && ATMDTries_5_at == ATMDTries_5_receiving && main_timer == 0 && !in_commit && running ->
       printf("step Tries_5\n");
       /* ATM -> ATM: message 5 `tries++` */
       reach(fired_Tries_5);
       if
       :: tries + 1 < -128 || tries + 1 > 127 ->
          run_phase = phase_failed;  /* ATM: `tries` leaves its range, -128..127 */
       :: else ->
          tries = tries + 1;
       fi;
       main_timer = -1;
       in_commit = true;
       ATMSTries_5_at = ATMSTries_5_committing;
       ATMDTries_5_at = ATMDTries_5_committing;
     }

  :: d_step { ATMSTries_5_at == ATMSTries_5_committing && ATMDTries_5_at == ATMDTries_5_committing && running ->
       printf("step Tries_5_is_done\n");
       /* message 5 `tries++`: is done */
       in_commit = false;
       main_turn = 5;
       ATMSTries_5_at = ATMSTries_5_sent;
       ATMDTries_5_at = ATMDTries_5_received;
     }

  :: d_step { ATMSTries_5_at == ATMSTries_5_sent && ATMDTries_5_at == ATMDTries_5_received && main_turn == 10 && !in_commit && running ->
       printf("step Tries_5_again\n");
       /* message 5 `tries++`: is due again */
       ATMSTries_5_at = ATMSTries_5_prepare;
       ATMDTries_5_at = ATMDTries_5_prepare;
     }

  :: d_step { Loop_f1_at == Loop_f1_condition && !valid && tries < 3 && !in_commit && running ->
       printf("step loop_f1_operand_1\n");
       /* loop f1: enters the operand [!valid && tries < 3] */
       reach(fired_loop_f1_operand_1);
       main_turn = 7;
       Loop_f1_at = Loop_f1_in_loop;
     }

  :: d_step { Loop_f1_at == Loop_f1_condition && (valid || tries >= 3) && !in_commit && running ->
       printf("step loop_f1_ends\n");
       /* loop f1: ends */
       main_turn = 4;
       Loop_f1_at = Loop_f1_done;
     }

  :: d_step { Loop_f1_at == Loop_f1_in_loop && main_turn == 5 && !in_commit && running ->
       printf("step loop_f1_goes_round\n");
       /* loop f1: goes round */
       Loop_f1_at = Loop_f1_condition;
     }

  :: d_step { Alt_f2_at == Alt_f2_prepare && main_turn == 4 && !in_commit && running ->
       printf("step alt_f2_is_reached\n");
       /* alt f2: is reached */
       Alt_f2_at = Alt_f2_condition;
     }

  :: d_step { ATMSFailed_6_at == ATMSFailed_6_prepare && UserDFailed_6_at == UserDFailed_6_prepare && main_turn == 15 && !in_commit && running ->
       printf("step Failed_6_starts\n");
       /* ATM: sends message 6 `failed` to User */
       main_timer = 1;
       ATMSFailed_6_at = ATMSFailed_6_sending;
       UserDFailed_6_at = UserDFailed_6_receiving;
     }

  :: d_step { ATMSFailed_6_at == ATMSFailed_6_sending && UserDFailed_6_at == UserDFailed_6_receiving && main_timer == 0 && !in_commit && running ->
       printf("step Failed_6\n");
       /* ATM -> User: message 6 `failed` */
       reach(fired_Failed_6);
       main_timer = -1;
       in_commit = true;
       received_failed = true;
       ATMSFailed_6_at = ATMSFailed_6_committing;
       UserDFailed_6_at = UserDFailed_6_committing;
     }

  :: d_step { ATMSFailed_6_at == ATMSFailed_6_committing && UserDFailed_6_at == UserDFailed_6_committing && running ->
       printf("step Failed_6_is_done\n");
       /* message 6 `failed`: is done */
       in_commit = false;
       main_turn = 16;
       ATMSFailed_6_at = ATMSFailed_6_sent;
       UserDFailed_6_at = UserDFailed_6_received;
     }

  :: d_step { ATMSBlockCard_7_at == ATMSBlockCard_7_prepare && BankServerDBlockCard_7_at == BankServerDBlockCard_7_prepare && main_turn == 16 && !in_commit && running ->
       printf("step BlockCard_7_starts\n");
       /* ATM: sends message 7 `blockCard(card)` to Bank server */
       main_timer = 1;
       ATMSBlockCard_7_at = ATMSBlockCard_7_sending;
       BankServerDBlockCard_7_at = BankServerDBlockCard_7_receiving;
     }

  :: d_step { ATMSBlockCard_7_at == ATMSBlockCard_7_sending && BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving && main_timer == 0 && !in_commit && running ->
       printf("step BlockCard_7\n");
       /* ATM -> Bank server: message 7 `blockCard(card)` */
       reach(fired_BlockCard_7);
       main_timer = -1;
       in_commit = true;
       ATMSBlockCard_7_at = ATMSBlockCard_7_committing;
       BankServerDBlockCard_7_at = BankServerDBlockCard_7_committing;
     }

  :: d_step { ATMSBlockCard_7_at == ATMSBlockCard_7_committing && BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing && running ->
       printf("step BlockCard_7_is_done\n");
       /* message 7 `blockCard(card)`: is done */
       in_commit = false;
       main_turn = 13;
       ATMSBlockCard_7_at = ATMSBlockCard_7_sent;
       BankServerDBlockCard_7_at = BankServerDBlockCard_7_received;
     }

  :: d_step { Alt_f2_at == Alt_f2_condition && !valid && !in_commit && running ->
       printf("step alt_f2_operand_1\n");
       /* alt f2: enters the operand [!valid] */
       reach(fired_alt_f2_operand_1);
       main_turn = 15;
       Alt_f2_at = Alt_f2_in_alt;
     }

  :: d_step { ATMSSuccess_8_at == ATMSSuccess_8_prepare && UserDSuccess_8_at == UserDSuccess_8_prepare && main_turn == 17 && !in_commit && running ->
       printf("step Success_8_starts\n");
       /* ATM: sends message 8 `success` to User */
       main_timer = 1;
       ATMSSuccess_8_at = ATMSSuccess_8_sending;
       UserDSuccess_8_at = UserDSuccess_8_receiving;
     }

  :: d_step { ATMSSuccess_8_at == ATMSSuccess_8_sending && UserDSuccess_8_at == UserDSuccess_8_receiving && main_timer == 0 && !in_commit && running ->
       printf("step Success_8\n");
       /* ATM -> User: message 8 `success` */
       reach(fired_Success_8);
       main_timer = -1;
       in_commit = true;
       received_success = true;
       ATMSSuccess_8_at = ATMSSuccess_8_committing;
       UserDSuccess_8_at = UserDSuccess_8_committing;
     }

  :: d_step { ATMSSuccess_8_at == ATMSSuccess_8_committing && UserDSuccess_8_at == UserDSuccess_8_committing && running ->
       printf("step Success_8_is_done\n");
       /* message 8 `success`: is done */
       in_commit = false;
       main_turn = 18;
       ATMSSuccess_8_at = ATMSSuccess_8_sent;
       UserDSuccess_8_at = UserDSuccess_8_received;
     }

  :: d_step { Opt_f3_at == Opt_f3_prepare && main_turn == 18 && !in_commit && running ->
       printf("step opt_f3_is_reached\n");
       /* opt f3: is reached */
       Opt_f3_at = Opt_f3_condition;
     }

  :: d_step { UserSWithdraw_9_at == UserSWithdraw_9_prepare && ATMDWithdraw_9_at == ATMDWithdraw_9_prepare && main_turn == 21 && !in_commit && running ->
       printf("step Withdraw_9_starts\n");
       /* User: sends message 9 `withdraw(amount)` to ATM */
       main_timer = 1;
       UserSWithdraw_9_at = UserSWithdraw_9_sending;
       ATMDWithdraw_9_at = ATMDWithdraw_9_receiving;
     }

  :: d_step { UserSWithdraw_9_at == UserSWithdraw_9_sending && ATMDWithdraw_9_at == ATMDWithdraw_9_receiving && main_timer == 0 && !in_commit && running ->
       printf("step Withdraw_9\n");
       /* User -> ATM: message 9 `withdraw(amount)` */
       reach(fired_Withdraw_9);
       main_timer = -1;
       in_commit = true;
       UserSWithdraw_9_at = UserSWithdraw_9_committing;
       ATMDWithdraw_9_at = ATMDWithdraw_9_committing;
     }

  :: d_step { UserSWithdraw_9_at == UserSWithdraw_9_committing && ATMDWithdraw_9_at == ATMDWithdraw_9_committing && running ->
       printf("step Withdraw_9_is_done\n");
       /* message 9 `withdraw(amount)`: is done */
       in_commit = false;
       main_turn = 22;
       UserSWithdraw_9_at = UserSWithdraw_9_sent;
       ATMDWithdraw_9_at = ATMDWithdraw_9_received;
     }

  :: d_step { ATMSDebit_10_at == ATMSDebit_10_prepare && BankServerDDebit_10_at == BankServerDDebit_10_prepare && main_turn == 22 && !in_commit && running ->
       printf("step Debit_10_starts\n");
       /* ATM: sends message 10 `debit(amount)` to Bank server */
       main_timer = 1;
       ATMSDebit_10_at = ATMSDebit_10_sending;
       BankServerDDebit_10_at = BankServerDDebit_10_receiving;
     }

  :: d_step { ATMSDebit_10_at == ATMSDebit_10_sending && BankServerDDebit_10_at == BankServerDDebit_10_receiving && main_timer == 0 && !in_commit && running ->
       printf("step Debit_10\n");
       /* ATM -> Bank server: message 10 `debit(amount)` */
       reach(fired_Debit_10);
       main_timer = -1;
       in_commit = true;
       ATMSDebit_10_at = ATMSDebit_10_committing;
       BankServerDDebit_10_at = BankServerDDebit_10_committing;
     }

  :: d_step { ATMSDebit_10_at == ATMSDebit_10_committing && BankServerDDebit_10_at == BankServerDDebit_10_committing && running ->
       printf("step Debit_10_is_done\n");
       /* message 10 `debit(amount)`: is done */
       in_commit = false;
       main_turn = 23;
       ATMSDebit_10_at = ATMSDebit_10_sent;
       BankServerDDebit_10_at = BankServerDDebit_10_received;
     }

  :: d_step { Loop_f4_at == Loop_f4_prepare && main_turn == 23 && !in_commit && running ->
       printf("step loop_f4_is_reached\n");
       /* loop f4: is reached */
       Loop_f4_at = Loop_f4_condition;
     }

  :: d_step { ATMSDispenseCash_11_at == ATMSDispenseCash_11_prepare && UserDDispenseCash_11_at == UserDDispenseCash_11_prepare && main_turn == 26 && !in_commit && running ->
       printf("step DispenseCash_11_starts\n");
       /* ATM: sends message 11 `dispenseCash` to User */
       main_timer = 1;
       ATMSDispenseCash_11_at = ATMSDispenseCash_11_sending;
       UserDDispenseCash_11_at = UserDDispenseCash_11_receiving;
     }

  :: d_step { ATMSDispenseCash_11_at == ATMSDispenseCash_11_sending && UserDDispenseCash_11_at == UserDDispenseCash_11_receiving && main_timer == 0 && !in_commit && running ->
       printf("step DispenseCash_11\n");
       /* ATM -> User: message 11 `dispenseCash` */
       reach(fired_DispenseCash_11);
       main_timer = -1;
       in_commit = true;
       ATMSDispenseCash_11_at = ATMSDispenseCash_11_committing;
       UserDDispenseCash_11_at = UserDDispenseCash_11_committing;
     }

  :: d_step { ATMSDispenseCash_11_at == ATMSDispenseCash_11_committing && UserDDispenseCash_11_at == UserDDispenseCash_11_committing && running ->
       printf("step DispenseCash_11_is_done\n");
       /* message 11 `dispenseCash`: is done */
       in_commit = false;
       main_turn = 24;
       ATMSDispenseCash_11_at = ATMSDispenseCash_11_sent;
       UserDDispenseCash_11_at = UserDDispenseCash_11_received;
     }

  :: d_step { ATMSDispenseCash_11_at == ATMSDispenseCash_11_sent && UserDDispenseCash_11_at == UserDDispenseCash_11_received && main_turn == 26 && !in_commit && running ->
       printf("step DispenseCash_11_again\n");
       /* message 11 `dispenseCash`: is due again */
       ATMSDispenseCash_11_at = ATMSDispenseCash_11_prepare;
       UserDDispenseCash_11_at = UserDDispenseCash_11_prepare;
     }

  :: d_step { Loop_f4_at == Loop_f4_condition && (loop_f4_rounds < 1 || loop_f4_rounds < 2) && !in_commit && running ->
       printf("step loop_f4_operand_1\n");
       /* loop f4: enters the operand */
       reach(fired_loop_f4_operand_1);
       if
       :: loop_f4_rounds < 2 ->
          loop_f4_rounds = loop_f4_rounds + 1;
       :: else
       fi;
       main_turn = 26;
       Loop_f4_at = Loop_f4_in_loop;
     }

  :: d_step { Loop_f4_at == Loop_f4_condition && loop_f4_rounds >= 1 && !in_commit && running ->
       printf("step loop_f4_ends\n");
       /* loop f4: ends */
       loop_f4_rounds = 0;
       main_turn = 19;
       Loop_f4_at = Loop_f4_done;
     }

  :: d_step { Loop_f4_at == Loop_f4_in_loop && main_turn == 24 && !in_commit && running ->
       printf("step loop_f4_goes_round\n");
       /* loop f4: goes round */
       Loop_f4_at = Loop_f4_condition;
     }

  :: d_step { Opt_f3_at == Opt_f3_condition && !in_commit && running ->
       printf("step opt_f3_operand_1\n");
       /* opt f3: enters the operand [cash is wanted] */
       reach(fired_opt_f3_operand_1);
       main_turn = 21;
       Opt_f3_at = Opt_f3_in_opt;
     }

  :: d_step { Opt_f3_at == Opt_f3_condition && !in_commit && running ->
       printf("step opt_f3_is_skipped\n");
       /* opt f3: is skipped */
       main_turn = 13;
       Opt_f3_at = Opt_f3_done;
     }

  :: d_step { Opt_f3_at == Opt_f3_in_opt && main_turn == 19 && !in_commit && running ->
       printf("step opt_f3_is_left\n");
       /* opt f3: is left */
       main_turn = 13;
       Opt_f3_at = Opt_f3_done;
     }

  :: d_step { Alt_f2_at == Alt_f2_condition && valid && !in_commit && running ->
       printf("step alt_f2_operand_2\n");
       /* alt f2: enters the operand [else] */
       reach(fired_alt_f2_operand_2);
       main_turn = 17;
       Alt_f2_at = Alt_f2_in_alt;
     }

  :: d_step { Alt_f2_at == Alt_f2_in_alt && main_turn == 13 && !in_commit && running ->
       printf("step alt_f2_is_left\n");
       /* alt f2: is left */
       main_turn = 12;
       Alt_f2_at = Alt_f2_done;
     }

  :: d_step { ATMSEndSession_12_at == ATMSEndSession_12_prepare && UserDEndSession_12_at == UserDEndSession_12_prepare && main_turn == 12 && !in_commit && running ->
       printf("step EndSession_12_starts\n");
       /* ATM: sends message 12 `endSession` to User */
       main_timer = 1;
       ATMSEndSession_12_at = ATMSEndSession_12_sending;
       UserDEndSession_12_at = UserDEndSession_12_receiving;
     }

  :: d_step { ATMSEndSession_12_at == ATMSEndSession_12_sending && UserDEndSession_12_at == UserDEndSession_12_receiving && main_timer == 0 && !in_commit && running ->
       printf("step EndSession_12\n");
       /* ATM -> User: message 12 `endSession` */
       reach(fired_EndSession_12);
       main_timer = -1;
       in_commit = true;
       ATMSEndSession_12_at = ATMSEndSession_12_committing;
       UserDEndSession_12_at = UserDEndSession_12_committing;
     }

  :: d_step { ATMSEndSession_12_at == ATMSEndSession_12_committing && UserDEndSession_12_at == UserDEndSession_12_committing && running ->
       printf("step EndSession_12_is_done\n");
       /* message 12 `endSession`: is done */
       in_commit = false;
       main_turn = 2;
       ATMSEndSession_12_at = ATMSEndSession_12_sent;
       UserDEndSession_12_at = UserDEndSession_12_received;
     }

  /* One unit of time passes. */
  :: d_step { system_idle && running ->
       printf("step time_passes\n");
       if
       :: main_timer > 0 ->
          main_timer = main_timer - 1;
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
