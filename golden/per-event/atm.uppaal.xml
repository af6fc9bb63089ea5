<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* atm, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 atm.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int UserSInsertCard_1_start = 0;
const int UserSInsertCard_1_prepare = 1;
const int UserSInsertCard_1_sending = 2;
const int UserSInsertCard_1_committing = 3;
const int UserSInsertCard_1_sent = 4;
const int ATMDInsertCard_1_prepare = 0;
const int ATMDInsertCard_1_receiving = 1;
const int ATMDInsertCard_1_committing = 2;
const int ATMDInsertCard_1_received = 3;
const int Loop_f1_prepare = 0;
const int Loop_f1_condition = 1;
const int Loop_f1_in_loop = 2;
const int Loop_f1_done = 3;
const int UserSEnterPIN_2_prepare = 0;
const int UserSEnterPIN_2_sending = 1;
const int UserSEnterPIN_2_committing = 2;
const int UserSEnterPIN_2_sent = 3;
const int ATMDEnterPIN_2_prepare = 0;
const int ATMDEnterPIN_2_receiving = 1;
const int ATMDEnterPIN_2_committing = 2;
const int ATMDEnterPIN_2_received = 3;
const int ATMSVerify_3_prepare = 0;
const int ATMSVerify_3_sending = 1;
const int ATMSVerify_3_committing = 2;
const int ATMSVerify_3_sent = 3;
const int BankServerDVerify_3_prepare = 0;
const int BankServerDVerify_3_receiving = 1;
const int BankServerDVerify_3_committing = 2;
const int BankServerDVerify_3_received = 3;
const int BankServerSVerdict_4_prepare = 0;
const int BankServerSVerdict_4_sending = 1;
const int BankServerSVerdict_4_committing = 2;
const int BankServerSVerdict_4_sent = 3;
const int ATMDVerdict_4_prepare = 0;
const int ATMDVerdict_4_receiving = 1;
const int ATMDVerdict_4_committing = 2;
const int ATMDVerdict_4_received = 3;
const int ATMSTries_5_prepare = 0;
const int ATMSTries_5_sending = 1;
const int ATMSTries_5_committing = 2;
const int ATMSTries_5_sent = 3;
const int ATMDTries_5_prepare = 0;
const int ATMDTries_5_receiving = 1;
const int ATMDTries_5_committing = 2;
const int ATMDTries_5_received = 3;
const int Alt_f2_prepare = 0;
const int Alt_f2_condition = 1;
const int Alt_f2_in_alt = 2;
const int Alt_f2_done = 3;
const int ATMSFailed_6_prepare = 0;
const int ATMSFailed_6_sending = 1;
const int ATMSFailed_6_committing = 2;
const int ATMSFailed_6_sent = 3;
const int UserDFailed_6_prepare = 0;
const int UserDFailed_6_receiving = 1;
const int UserDFailed_6_committing = 2;
const int UserDFailed_6_received = 3;
const int ATMSBlockCard_7_prepare = 0;
const int ATMSBlockCard_7_sending = 1;
const int ATMSBlockCard_7_committing = 2;
const int ATMSBlockCard_7_sent = 3;
const int BankServerDBlockCard_7_prepare = 0;
const int BankServerDBlockCard_7_receiving = 1;
const int BankServerDBlockCard_7_committing = 2;
const int BankServerDBlockCard_7_received = 3;
const int ATMSSuccess_8_prepare = 0;
const int ATMSSuccess_8_sending = 1;
const int ATMSSuccess_8_committing = 2;
const int ATMSSuccess_8_sent = 3;
const int UserDSuccess_8_prepare = 0;
const int UserDSuccess_8_receiving = 1;
const int UserDSuccess_8_committing = 2;
const int UserDSuccess_8_received = 3;
const int Opt_f3_prepare = 0;
const int Opt_f3_condition = 1;
const int Opt_f3_in_opt = 2;
const int Opt_f3_done = 3;
const int UserSWithdraw_9_prepare = 0;
const int UserSWithdraw_9_sending = 1;
const int UserSWithdraw_9_committing = 2;
const int UserSWithdraw_9_sent = 3;
const int ATMDWithdraw_9_prepare = 0;
const int ATMDWithdraw_9_receiving = 1;
const int ATMDWithdraw_9_committing = 2;
const int ATMDWithdraw_9_received = 3;
const int ATMSDebit_10_prepare = 0;
const int ATMSDebit_10_sending = 1;
const int ATMSDebit_10_committing = 2;
const int ATMSDebit_10_sent = 3;
const int BankServerDDebit_10_prepare = 0;
const int BankServerDDebit_10_receiving = 1;
const int BankServerDDebit_10_committing = 2;
const int BankServerDDebit_10_received = 3;
const int Loop_f4_prepare = 0;
const int Loop_f4_condition = 1;
const int Loop_f4_in_loop = 2;
const int Loop_f4_done = 3;
const int ATMSDispenseCash_11_prepare = 0;
const int ATMSDispenseCash_11_sending = 1;
const int ATMSDispenseCash_11_committing = 2;
const int ATMSDispenseCash_11_sent = 3;
const int UserDDispenseCash_11_prepare = 0;
const int UserDDispenseCash_11_receiving = 1;
const int UserDDispenseCash_11_committing = 2;
const int UserDDispenseCash_11_received = 3;
const int ATMSEndSession_12_prepare = 0;
const int ATMSEndSession_12_sending = 1;
const int ATMSEndSession_12_committing = 2;
const int ATMSEndSession_12_sent = 3;
const int UserDEndSession_12_prepare = 0;
const int UserDEndSession_12_receiving = 1;
const int UserDEndSession_12_committing = 2;
const int UserDEndSession_12_received = 3;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* One for each step that several processes take together. The sender's guard says that the others are ready. */
urgent broadcast chan InsertCard_1_starts;
urgent broadcast chan InsertCard_1;
urgent broadcast chan InsertCard_1_is_done;
urgent broadcast chan EnterPIN_2_starts;
urgent broadcast chan EnterPIN_2;
urgent broadcast chan EnterPIN_2_is_done;
urgent broadcast chan EnterPIN_2_again;
urgent broadcast chan Verify_3_starts;
urgent broadcast chan Verify_3;
urgent broadcast chan Verify_3_is_done;
urgent broadcast chan Verify_3_again;
urgent broadcast chan Verdict_4_starts;
urgent broadcast chan Verdict_4;
urgent broadcast chan Verdict_4_is_done;
urgent broadcast chan Verdict_4_again;
urgent broadcast chan Tries_5_starts;
urgent broadcast chan Tries_5;
urgent broadcast chan Tries_5_is_done;
urgent broadcast chan Tries_5_again;
urgent broadcast chan Failed_6_starts;
urgent broadcast chan Failed_6;
urgent broadcast chan Failed_6_is_done;
urgent broadcast chan BlockCard_7_starts;
urgent broadcast chan BlockCard_7;
urgent broadcast chan BlockCard_7_is_done;
urgent broadcast chan Success_8_starts;
urgent broadcast chan Success_8;
urgent broadcast chan Success_8_is_done;
urgent broadcast chan Withdraw_9_starts;
urgent broadcast chan Withdraw_9;
urgent broadcast chan Withdraw_9_is_done;
urgent broadcast chan Debit_10_starts;
urgent broadcast chan Debit_10;
urgent broadcast chan Debit_10_is_done;
urgent broadcast chan DispenseCash_11_starts;
urgent broadcast chan DispenseCash_11;
urgent broadcast chan DispenseCash_11_is_done;
urgent broadcast chan DispenseCash_11_again;
urgent broadcast chan EndSession_12_starts;
urgent broadcast chan EndSession_12;
urgent broadcast chan EndSession_12_is_done;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 6;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;
bool valid = false;
int[0, 127] tries = 0;
bool in_commit = false;
int[0, 28] main_turn = 0;
countdown main_timer = -1;
int[0, 3] Verify_3_stage = 0;
int[0, 2] loop_f4_rounds = 0;
bool received_insertCard = false;
bool sent_insertCard = false;
bool received_failed = false;
bool received_success = false;
countdown time_enterPIN_verdict_4_timer = -1;
bool not_time_enterPIN_verdict_4 = false;

/* UserSInsertCard_1 */
int[0, 4] UserSInsertCard_1_at = UserSInsertCard_1_start;

/* ATMDInsertCard_1 */
int[0, 3] ATMDInsertCard_1_at = ATMDInsertCard_1_prepare;

/* Loop_f1 */
int[0, 3] Loop_f1_at = Loop_f1_prepare;

/* UserSEnterPIN_2 */
int[0, 3] UserSEnterPIN_2_at = UserSEnterPIN_2_prepare;

/* ATMDEnterPIN_2 */
int[0, 3] ATMDEnterPIN_2_at = ATMDEnterPIN_2_prepare;

/* ATMSVerify_3 */
int[0, 3] ATMSVerify_3_at = ATMSVerify_3_prepare;

/* BankServerDVerify_3 */
int[0, 3] BankServerDVerify_3_at = BankServerDVerify_3_prepare;

/* BankServerSVerdict_4 */
int[0, 3] BankServerSVerdict_4_at = BankServerSVerdict_4_prepare;

/* ATMDVerdict_4 */
int[0, 3] ATMDVerdict_4_at = ATMDVerdict_4_prepare;

/* ATMSTries_5 */
int[0, 3] ATMSTries_5_at = ATMSTries_5_prepare;

/* ATMDTries_5 */
int[0, 3] ATMDTries_5_at = ATMDTries_5_prepare;

/* Alt_f2 */
int[0, 3] Alt_f2_at = Alt_f2_prepare;

/* ATMSFailed_6 */
int[0, 3] ATMSFailed_6_at = ATMSFailed_6_prepare;

/* UserDFailed_6 */
int[0, 3] UserDFailed_6_at = UserDFailed_6_prepare;

/* ATMSBlockCard_7 */
int[0, 3] ATMSBlockCard_7_at = ATMSBlockCard_7_prepare;

/* BankServerDBlockCard_7 */
int[0, 3] BankServerDBlockCard_7_at = BankServerDBlockCard_7_prepare;

/* ATMSSuccess_8 */
int[0, 3] ATMSSuccess_8_at = ATMSSuccess_8_prepare;

/* UserDSuccess_8 */
int[0, 3] UserDSuccess_8_at = UserDSuccess_8_prepare;

/* Opt_f3 */
int[0, 3] Opt_f3_at = Opt_f3_prepare;

/* UserSWithdraw_9 */
int[0, 3] UserSWithdraw_9_at = UserSWithdraw_9_prepare;

/* ATMDWithdraw_9 */
int[0, 3] ATMDWithdraw_9_at = ATMDWithdraw_9_prepare;

/* ATMSDebit_10 */
int[0, 3] ATMSDebit_10_at = ATMSDebit_10_prepare;

/* BankServerDDebit_10 */
int[0, 3] BankServerDDebit_10_at = BankServerDDebit_10_prepare;

/* Loop_f4 */
int[0, 3] Loop_f4_at = Loop_f4_prepare;

/* ATMSDispenseCash_11 */
int[0, 3] ATMSDispenseCash_11_at = ATMSDispenseCash_11_prepare;

/* UserDDispenseCash_11 */
int[0, 3] UserDDispenseCash_11_at = UserDDispenseCash_11_prepare;

/* ATMSEndSession_12 */
int[0, 3] ATMSEndSession_12_at = ATMSEndSession_12_prepare;

/* UserDEndSession_12 */
int[0, 3] UserDEndSession_12_at = UserDEndSession_12_prepare;

/* Each is true for a moment after its transition has fired. */
bool fired_InsertCard_1 = false;
bool fired_loop_f1_operand_1 = false;
bool fired_EnterPIN_2 = false;
bool fired_Verify_3 = false;
bool fired_Verdict_4 = false;
bool fired_Tries_5 = false;
bool fired_alt_f2_operand_1 = false;
bool fired_alt_f2_operand_2 = false;
bool fired_Failed_6 = false;
bool fired_BlockCard_7 = false;
bool fired_Success_8 = false;
bool fired_opt_f3_operand_1 = false;
bool fired_Withdraw_9 = false;
bool fired_Debit_10 = false;
bool fired_loop_f4_operand_1 = false;
bool fired_DispenseCash_11 = false;
bool fired_EndSession_12 = false;

void clear_fired() {
  fired_InsertCard_1 = false;
  fired_loop_f1_operand_1 = false;
  fired_EnterPIN_2 = false;
  fired_Verify_3 = false;
  fired_Verdict_4 = false;
  fired_Tries_5 = false;
  fired_alt_f2_operand_1 = false;
  fired_alt_f2_operand_2 = false;
  fired_Failed_6 = false;
  fired_BlockCard_7 = false;
  fired_Success_8 = false;
  fired_opt_f3_operand_1 = false;
  fired_Withdraw_9 = false;
  fired_Debit_10 = false;
  fired_loop_f4_operand_1 = false;
  fired_DispenseCash_11 = false;
  fired_EndSession_12 = false;
}

bool running() { return run_phase == phase_running; }
bool a_timer_can_move() { return (Verify_3_stage == 1 &amp;&amp; main_timer == 0) || (Verify_3_stage == 2 &amp;&amp; main_timer == 0); }
bool UserSInsertCard_1_can_move() { return UserSInsertCard_1_at == UserSInsertCard_1_start || (UserSInsertCard_1_at == UserSInsertCard_1_prepare &amp;&amp; ATMDInsertCard_1_at == ATMDInsertCard_1_prepare &amp;&amp; main_turn == 1 &amp;&amp; !in_commit) || (UserSInsertCard_1_at == UserSInsertCard_1_sending &amp;&amp; ATMDInsertCard_1_at == ATMDInsertCard_1_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (UserSInsertCard_1_at == UserSInsertCard_1_committing &amp;&amp; ATMDInsertCard_1_at == ATMDInsertCard_1_committing); }
bool Loop_f1_can_move() { return (Loop_f1_at == Loop_f1_prepare &amp;&amp; main_turn == 3 &amp;&amp; !in_commit) || (Loop_f1_at == Loop_f1_condition &amp;&amp; !valid &amp;&amp; tries &lt; 3 &amp;&amp; !in_commit) || (Loop_f1_at == Loop_f1_condition &amp;&amp; (valid || tries &gt;= 3) &amp;&amp; !in_commit) || (Loop_f1_at == Loop_f1_in_loop &amp;&amp; main_turn == 5 &amp;&amp; !in_commit); }
bool UserSEnterPIN_2_can_move() { return (UserSEnterPIN_2_at == UserSEnterPIN_2_prepare &amp;&amp; ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare &amp;&amp; main_turn == 7 &amp;&amp; !in_commit) || (UserSEnterPIN_2_at == UserSEnterPIN_2_sending &amp;&amp; ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (UserSEnterPIN_2_at == UserSEnterPIN_2_committing &amp;&amp; ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing) || (UserSEnterPIN_2_at == UserSEnterPIN_2_sent &amp;&amp; ATMDEnterPIN_2_at == ATMDEnterPIN_2_received &amp;&amp; main_turn == 7 &amp;&amp; !in_commit); }
bool ATMSVerify_3_can_move() { return (ATMSVerify_3_at == ATMSVerify_3_prepare &amp;&amp; BankServerDVerify_3_at == BankServerDVerify_3_prepare &amp;&amp; main_turn == 8 &amp;&amp; !in_commit) || (ATMSVerify_3_at == ATMSVerify_3_sending &amp;&amp; BankServerDVerify_3_at == BankServerDVerify_3_receiving &amp;&amp; Verify_3_stage == 3 &amp;&amp; !in_commit) || (ATMSVerify_3_at == ATMSVerify_3_committing &amp;&amp; BankServerDVerify_3_at == BankServerDVerify_3_committing) || (ATMSVerify_3_at == ATMSVerify_3_sent &amp;&amp; BankServerDVerify_3_at == BankServerDVerify_3_received &amp;&amp; main_turn == 8 &amp;&amp; !in_commit); }
bool BankServerSVerdict_4_can_move() { return (BankServerSVerdict_4_at == BankServerSVerdict_4_prepare &amp;&amp; ATMDVerdict_4_at == ATMDVerdict_4_prepare &amp;&amp; main_turn == 9 &amp;&amp; !in_commit) || (BankServerSVerdict_4_at == BankServerSVerdict_4_sending &amp;&amp; ATMDVerdict_4_at == ATMDVerdict_4_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (BankServerSVerdict_4_at == BankServerSVerdict_4_committing &amp;&amp; ATMDVerdict_4_at == ATMDVerdict_4_committing) || (BankServerSVerdict_4_at == BankServerSVerdict_4_sent &amp;&amp; ATMDVerdict_4_at == ATMDVerdict_4_received &amp;&amp; main_turn == 9 &amp;&amp; !in_commit); }
bool ATMSTries_5_can_move() { return (ATMSTries_5_at == ATMSTries_5_prepare &amp;&amp; ATMDTries_5_at == ATMDTries_5_prepare &amp;&amp; main_turn == 10 &amp;&amp; !in_commit) || (ATMSTries_5_at == ATMSTries_5_sending &amp;&amp; ATMDTries_5_at == ATMDTries_5_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSTries_5_at == ATMSTries_5_committing &amp;&amp; ATMDTries_5_at == ATMDTries_5_committing) || (ATMSTries_5_at == ATMSTries_5_sent &amp;&amp; ATMDTries_5_at == ATMDTries_5_received &amp;&amp; main_turn == 10 &amp;&amp; !in_commit); }
bool Alt_f2_can_move() { return (Alt_f2_at == Alt_f2_prepare &amp;&amp; main_turn == 4 &amp;&amp; !in_commit) || (Alt_f2_at == Alt_f2_condition &amp;&amp; !valid &amp;&amp; !in_commit) || (Alt_f2_at == Alt_f2_condition &amp;&amp; valid &amp;&amp; !in_commit) || (Alt_f2_at == Alt_f2_in_alt &amp;&amp; main_turn == 13 &amp;&amp; !in_commit); }
bool ATMSFailed_6_can_move() { return (ATMSFailed_6_at == ATMSFailed_6_prepare &amp;&amp; UserDFailed_6_at == UserDFailed_6_prepare &amp;&amp; main_turn == 15 &amp;&amp; !in_commit) || (ATMSFailed_6_at == ATMSFailed_6_sending &amp;&amp; UserDFailed_6_at == UserDFailed_6_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSFailed_6_at == ATMSFailed_6_committing &amp;&amp; UserDFailed_6_at == UserDFailed_6_committing); }
bool ATMSBlockCard_7_can_move() { return (ATMSBlockCard_7_at == ATMSBlockCard_7_prepare &amp;&amp; BankServerDBlockCard_7_at == BankServerDBlockCard_7_prepare &amp;&amp; main_turn == 16 &amp;&amp; !in_commit) || (ATMSBlockCard_7_at == ATMSBlockCard_7_sending &amp;&amp; BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSBlockCard_7_at == ATMSBlockCard_7_committing &amp;&amp; BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing); }
bool ATMSSuccess_8_can_move() { return (ATMSSuccess_8_at == ATMSSuccess_8_prepare &amp;&amp; UserDSuccess_8_at == UserDSuccess_8_prepare &amp;&amp; main_turn == 17 &amp;&amp; !in_commit) || (ATMSSuccess_8_at == ATMSSuccess_8_sending &amp;&amp; UserDSuccess_8_at == UserDSuccess_8_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSSuccess_8_at == ATMSSuccess_8_committing &amp;&amp; UserDSuccess_8_at == UserDSuccess_8_committing); }
bool Opt_f3_can_move() { return (Opt_f3_at == Opt_f3_prepare &amp;&amp; main_turn == 18 &amp;&amp; !in_commit) || (Opt_f3_at == Opt_f3_condition &amp;&amp; !in_commit) || (Opt_f3_at == Opt_f3_in_opt &amp;&amp; main_turn == 19 &amp;&amp; !in_commit); }
bool UserSWithdraw_9_can_move() { return (UserSWithdraw_9_at == UserSWithdraw_9_prepare &amp;&amp; ATMDWithdraw_9_at == ATMDWithdraw_9_prepare &amp;&amp; main_turn == 21 &amp;&amp; !in_commit) || (UserSWithdraw_9_at == UserSWithdraw_9_sending &amp;&amp; ATMDWithdraw_9_at == ATMDWithdraw_9_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (UserSWithdraw_9_at == UserSWithdraw_9_committing &amp;&amp; ATMDWithdraw_9_at == ATMDWithdraw_9_committing); }
bool ATMSDebit_10_can_move() { return (ATMSDebit_10_at == ATMSDebit_10_prepare &amp;&amp; BankServerDDebit_10_at == BankServerDDebit_10_prepare &amp;&amp; main_turn == 22 &amp;&amp; !in_commit) || (ATMSDebit_10_at == ATMSDebit_10_sending &amp;&amp; BankServerDDebit_10_at == BankServerDDebit_10_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSDebit_10_at == ATMSDebit_10_committing &amp;&amp; BankServerDDebit_10_at == BankServerDDebit_10_committing); }
bool Loop_f4_can_move() { return (Loop_f4_at == Loop_f4_prepare &amp;&amp; main_turn == 23 &amp;&amp; !in_commit) || (Loop_f4_at == Loop_f4_condition &amp;&amp; (loop_f4_rounds &lt; 1 || loop_f4_rounds &lt; 2) &amp;&amp; !in_commit) || (Loop_f4_at == Loop_f4_condition &amp;&amp; loop_f4_rounds &gt;= 1 &amp;&amp; !in_commit) || (Loop_f4_at == Loop_f4_in_loop &amp;&amp; main_turn == 24 &amp;&amp; !in_commit); }
bool ATMSDispenseCash_11_can_move() { return (ATMSDispenseCash_11_at == ATMSDispenseCash_11_prepare &amp;&amp; UserDDispenseCash_11_at == UserDDispenseCash_11_prepare &amp;&amp; main_turn == 26 &amp;&amp; !in_commit) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_sending &amp;&amp; UserDDispenseCash_11_at == UserDDispenseCash_11_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_committing &amp;&amp; UserDDispenseCash_11_at == UserDDispenseCash_11_committing) || (ATMSDispenseCash_11_at == ATMSDispenseCash_11_sent &amp;&amp; UserDDispenseCash_11_at == UserDDispenseCash_11_received &amp;&amp; main_turn == 26 &amp;&amp; !in_commit); }
bool ATMSEndSession_12_can_move() { return (ATMSEndSession_12_at == ATMSEndSession_12_prepare &amp;&amp; UserDEndSession_12_at == UserDEndSession_12_prepare &amp;&amp; main_turn == 12 &amp;&amp; !in_commit) || (ATMSEndSession_12_at == ATMSEndSession_12_sending &amp;&amp; UserDEndSession_12_at == UserDEndSession_12_receiving &amp;&amp; main_timer == 0 &amp;&amp; !in_commit) || (ATMSEndSession_12_at == ATMSEndSession_12_committing &amp;&amp; UserDEndSession_12_at == UserDEndSession_12_committing); }
bool system_idle() { return !a_timer_can_move() &amp;&amp; !UserSInsertCard_1_can_move() &amp;&amp; !Loop_f1_can_move() &amp;&amp; !UserSEnterPIN_2_can_move() &amp;&amp; !ATMSVerify_3_can_move() &amp;&amp; !BankServerSVerdict_4_can_move() &amp;&amp; !ATMSTries_5_can_move() &amp;&amp; !Alt_f2_can_move() &amp;&amp; !ATMSFailed_6_can_move() &amp;&amp; !ATMSBlockCard_7_can_move() &amp;&amp; !ATMSSuccess_8_can_move() &amp;&amp; !Opt_f3_can_move() &amp;&amp; !UserSWithdraw_9_can_move() &amp;&amp; !ATMSDebit_10_can_move() &amp;&amp; !Loop_f4_can_move() &amp;&amp; !ATMSDispenseCash_11_can_move() &amp;&amp; !ATMSEndSession_12_can_move(); }
bool system_deadlocked() { return system_idle() &amp;&amp; main_timer &lt;= 0 &amp;&amp; main_turn != 2; }
</declaration>
  <template>
    <name>UserSInsertCard_1</name>
    <location id="UserSInsertCard_1.start" x="0" y="0">
      <name x="16" y="-40">start</name>
    </location>
    <location id="UserSInsertCard_1.prepare" x="0" y="187">
      <name x="16" y="147">prepare</name>
    </location>
    <location id="UserSInsertCard_1.sending" x="0" y="459">
      <name x="16" y="419">sending</name>
    </location>
    <location id="UserSInsertCard_1.committing" x="0" y="765">
      <name x="16" y="725">committing</name>
      <committed/>
    </location>
    <location id="UserSInsertCard_1.sent" x="0" y="1003">
      <name x="16" y="963">sent</name>
    </location>
    <init ref="UserSInsertCard_1.start"/>
    <transition>
      <source ref="UserSInsertCard_1.start"/>
      <target ref="UserSInsertCard_1.prepare"/>
      <label kind="guard" x="102" y="17">running()</label>
      <label kind="synchronisation" x="102" y="34">hurry!</label>
      <label kind="assignment" x="102" y="51">main_turn = 1,
UserSInsertCard_1_at = UserSInsertCard_1_prepare</label>
      <label kind="comments" x="102" y="85">ATM: begins</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="187"/>
    </transition>
    <transition>
      <source ref="UserSInsertCard_1.prepare"/>
      <target ref="UserSInsertCard_1.sending"/>
      <label kind="guard" x="102" y="204">running() &amp;&amp;
ATMDInsertCard_1_at == ATMDInsertCard_1_prepare &amp;&amp;
main_turn == 1 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="272">InsertCard_1_starts!</label>
      <label kind="assignment" x="102" y="289">main_timer = 1,
sent_insertCard = true,
UserSInsertCard_1_at = UserSInsertCard_1_sending,
ATMDInsertCard_1_at = ATMDInsertCard_1_receiving</label>
      <label kind="comments" x="102" y="357">User: sends message 1 `insertCard(card)` to ATM</label>
      <nail x="94" y="212"/>
      <nail x="-68" y="212"/>
      <nail x="-68" y="459"/>
    </transition>
    <transition>
      <source ref="UserSInsertCard_1.sending"/>
      <target ref="UserSInsertCard_1.committing"/>
      <label kind="guard" x="102" y="476">running() &amp;&amp;
ATMDInsertCard_1_at == ATMDInsertCard_1_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="544">InsertCard_1!</label>
      <label kind="assignment" x="102" y="561">fired_InsertCard_1 = true,
main_timer = -1,
in_commit = true,
received_insertCard = true,
UserSInsertCard_1_at = UserSInsertCard_1_committing,
ATMDInsertCard_1_at = ATMDInsertCard_1_committing</label>
      <label kind="comments" x="102" y="663">User -&gt; ATM: message 1 `insertCard(card)`</label>
      <nail x="94" y="484"/>
      <nail x="-85" y="484"/>
      <nail x="-85" y="765"/>
    </transition>
    <transition>
      <source ref="UserSInsertCard_1.committing"/>
      <target ref="UserSInsertCard_1.sent"/>
      <label kind="guard" x="102" y="782">running() &amp;&amp;
ATMDInsertCard_1_at == ATMDInsertCard_1_committing</label>
      <label kind="synchronisation" x="102" y="816">InsertCard_1_is_done!</label>
      <label kind="assignment" x="102" y="833">in_commit = false,
main_turn = 3,
UserSInsertCard_1_at = UserSInsertCard_1_sent,
ATMDInsertCard_1_at = ATMDInsertCard_1_received</label>
      <label kind="comments" x="102" y="901">message 1 `insertCard(card)`: is done</label>
      <nail x="94" y="790"/>
      <nail x="-102" y="790"/>
      <nail x="-102" y="1003"/>
    </transition>
  </template>
  <template>
    <name>ATMDInsertCard_1</name>
    <location id="ATMDInsertCard_1.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMDInsertCard_1.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="ATMDInsertCard_1.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="ATMDInsertCard_1.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="ATMDInsertCard_1.prepare"/>
    <transition>
      <source ref="ATMDInsertCard_1.prepare"/>
      <target ref="ATMDInsertCard_1.receiving"/>
      <label kind="synchronisation" x="102" y="17">InsertCard_1_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATMDInsertCard_1.receiving"/>
      <target ref="ATMDInsertCard_1.committing"/>
      <label kind="synchronisation" x="102" y="136">InsertCard_1?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="ATMDInsertCard_1.committing"/>
      <target ref="ATMDInsertCard_1.received"/>
      <label kind="synchronisation" x="102" y="255">InsertCard_1_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>Loop_f1</name>
    <location id="Loop_f1.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="Loop_f1.condition" x="0" y="204">
      <name x="16" y="164">condition</name>
      <urgent/>
    </location>
    <location id="Loop_f1.in_loop" x="0" y="595">
      <name x="16" y="555">in_loop</name>
    </location>
    <location id="Loop_f1.done" x="0" y="799">
      <name x="16" y="759">done</name>
    </location>
    <init ref="Loop_f1.prepare"/>
    <transition>
      <source ref="Loop_f1.prepare"/>
      <target ref="Loop_f1.condition"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
main_turn == 3 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="68">hurry!</label>
      <label kind="assignment" x="102" y="85">Loop_f1_at = Loop_f1_condition</label>
      <label kind="comments" x="102" y="102">loop f1: is reached</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="204"/>
    </transition>
    <transition>
      <source ref="Loop_f1.condition"/>
      <target ref="Loop_f1.in_loop"/>
      <label kind="guard" x="102" y="221">running() &amp;&amp;
!valid &amp;&amp;
tries &lt; 3 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="289">hurry!</label>
      <label kind="assignment" x="102" y="306">fired_loop_f1_operand_1 = true,
main_turn = 7,
Loop_f1_at = Loop_f1_in_loop</label>
      <label kind="comments" x="102" y="357">loop f1: enters the operand [!valid &amp;&amp; tries &lt; 3]</label>
      <nail x="94" y="229"/>
      <nail x="-68" y="229"/>
      <nail x="-68" y="595"/>
    </transition>
    <transition>
      <source ref="Loop_f1.condition"/>
      <target ref="Loop_f1.done"/>
      <label kind="guard" x="102" y="391">running() &amp;&amp;
(valid || tries &gt;= 3) &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="442">hurry!</label>
      <label kind="assignment" x="102" y="459">main_turn = 4,
Loop_f1_at = Loop_f1_done</label>
      <label kind="comments" x="102" y="493">loop f1: ends</label>
      <nail x="94" y="399"/>
      <nail x="-85" y="399"/>
      <nail x="-85" y="799"/>
    </transition>
    <transition>
      <source ref="Loop_f1.in_loop"/>
      <target ref="Loop_f1.condition"/>
      <label kind="guard" x="102" y="612">running() &amp;&amp;
main_turn == 5 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="663">hurry!</label>
      <label kind="assignment" x="102" y="680">Loop_f1_at = Loop_f1_condition</label>
      <label kind="comments" x="102" y="697">loop f1: goes round</label>
      <nail x="94" y="620"/>
      <nail x="-51" y="620"/>
      <nail x="-51" y="204"/>
    </transition>
  </template>
  <template>
    <name>UserSEnterPIN_2</name>
    <location id="UserSEnterPIN_2.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="UserSEnterPIN_2.sending" x="0" y="272">
      <name x="16" y="232">sending</name>
    </location>
    <location id="UserSEnterPIN_2.committing" x="0" y="561">
      <name x="16" y="521">committing</name>
      <committed/>
    </location>
    <location id="UserSEnterPIN_2.sent" x="0" y="799">
      <name x="16" y="759">sent</name>
    </location>
    <init ref="UserSEnterPIN_2.prepare"/>
    <transition>
      <source ref="UserSEnterPIN_2.prepare"/>
      <target ref="UserSEnterPIN_2.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
ATMDEnterPIN_2_at == ATMDEnterPIN_2_prepare &amp;&amp;
main_turn == 7 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">EnterPIN_2_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
time_enterPIN_verdict_4_timer = 5,
UserSEnterPIN_2_at = UserSEnterPIN_2_sending,
ATMDEnterPIN_2_at = ATMDEnterPIN_2_receiving</label>
      <label kind="comments" x="102" y="170">User: sends message 2 `enterPIN(pin)` to ATM</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="272"/>
    </transition>
    <transition>
      <source ref="UserSEnterPIN_2.sending"/>
      <target ref="UserSEnterPIN_2.committing"/>
      <label kind="guard" x="102" y="289">running() &amp;&amp;
ATMDEnterPIN_2_at == ATMDEnterPIN_2_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="357">EnterPIN_2!</label>
      <label kind="assignment" x="102" y="374">fired_EnterPIN_2 = true,
main_timer = -1,
in_commit = true,
UserSEnterPIN_2_at = UserSEnterPIN_2_committing,
ATMDEnterPIN_2_at = ATMDEnterPIN_2_committing</label>
      <label kind="comments" x="102" y="459">User -&gt; ATM: message 2 `enterPIN(pin)`</label>
      <nail x="94" y="297"/>
      <nail x="-68" y="297"/>
      <nail x="-68" y="561"/>
    </transition>
    <transition>
      <source ref="UserSEnterPIN_2.committing"/>
      <target ref="UserSEnterPIN_2.sent"/>
      <label kind="guard" x="102" y="578">running() &amp;&amp;
ATMDEnterPIN_2_at == ATMDEnterPIN_2_committing</label>
      <label kind="synchronisation" x="102" y="612">EnterPIN_2_is_done!</label>
      <label kind="assignment" x="102" y="629">in_commit = false,
main_turn = 8,
UserSEnterPIN_2_at = UserSEnterPIN_2_sent,
ATMDEnterPIN_2_at = ATMDEnterPIN_2_received</label>
      <label kind="comments" x="102" y="697">message 2 `enterPIN(pin)`: is done</label>
      <nail x="94" y="586"/>
      <nail x="-85" y="586"/>
      <nail x="-85" y="799"/>
    </transition>
    <transition>
      <source ref="UserSEnterPIN_2.sent"/>
      <target ref="UserSEnterPIN_2.prepare"/>
      <label kind="guard" x="102" y="816">running() &amp;&amp;
ATMDEnterPIN_2_at == ATMDEnterPIN_2_received &amp;&amp;
main_turn == 7 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="884">EnterPIN_2_again!</label>
      <label kind="assignment" x="102" y="901">UserSEnterPIN_2_at = UserSEnterPIN_2_prepare,
ATMDEnterPIN_2_at = ATMDEnterPIN_2_prepare</label>
      <label kind="comments" x="102" y="935">message 2 `enterPIN(pin)`: is due again</label>
      <nail x="94" y="824"/>
      <nail x="-34" y="824"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>ATMDEnterPIN_2</name>
    <location id="ATMDEnterPIN_2.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMDEnterPIN_2.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="ATMDEnterPIN_2.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="ATMDEnterPIN_2.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="ATMDEnterPIN_2.prepare"/>
    <transition>
      <source ref="ATMDEnterPIN_2.prepare"/>
      <target ref="ATMDEnterPIN_2.receiving"/>
      <label kind="synchronisation" x="102" y="17">EnterPIN_2_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATMDEnterPIN_2.receiving"/>
      <target ref="ATMDEnterPIN_2.committing"/>
      <label kind="synchronisation" x="102" y="136">EnterPIN_2?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="ATMDEnterPIN_2.committing"/>
      <target ref="ATMDEnterPIN_2.received"/>
      <label kind="synchronisation" x="102" y="255">EnterPIN_2_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
    <transition>
      <source ref="ATMDEnterPIN_2.received"/>
      <target ref="ATMDEnterPIN_2.prepare"/>
      <label kind="synchronisation" x="102" y="374">EnterPIN_2_again?</label>
      <nail x="94" y="382"/>
      <nail x="-34" y="382"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>ATMSVerify_3</name>
    <location id="ATMSVerify_3.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSVerify_3.sending" x="0" y="272">
      <name x="16" y="232">sending</name>
    </location>
    <location id="ATMSVerify_3.committing" x="0" y="561">
      <name x="16" y="521">committing</name>
      <committed/>
    </location>
    <location id="ATMSVerify_3.sent" x="0" y="799">
      <name x="16" y="759">sent</name>
    </location>
    <init ref="ATMSVerify_3.prepare"/>
    <transition>
      <source ref="ATMSVerify_3.prepare"/>
      <target ref="ATMSVerify_3.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
BankServerDVerify_3_at == BankServerDVerify_3_prepare &amp;&amp;
main_turn == 8 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Verify_3_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
Verify_3_stage = 1,
ATMSVerify_3_at = ATMSVerify_3_sending,
BankServerDVerify_3_at = BankServerDVerify_3_receiving</label>
      <label kind="comments" x="102" y="170">ATM: sends message 3 `verify(card, pin)` to Bank server</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="272"/>
    </transition>
    <transition>
      <source ref="ATMSVerify_3.sending"/>
      <target ref="ATMSVerify_3.committing"/>
      <label kind="guard" x="102" y="289">running() &amp;&amp;
BankServerDVerify_3_at == BankServerDVerify_3_receiving &amp;&amp;
Verify_3_stage == 3 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="357">Verify_3!</label>
      <label kind="assignment" x="102" y="374">fired_Verify_3 = true,
Verify_3_stage = 0,
in_commit = true,
ATMSVerify_3_at = ATMSVerify_3_committing,
BankServerDVerify_3_at = BankServerDVerify_3_committing</label>
      <label kind="comments" x="102" y="459">ATM -&gt; Bank server: message 3 `verify(card, pin)`</label>
      <nail x="94" y="297"/>
      <nail x="-68" y="297"/>
      <nail x="-68" y="561"/>
    </transition>
    <transition>
      <source ref="ATMSVerify_3.committing"/>
      <target ref="ATMSVerify_3.sent"/>
      <label kind="guard" x="102" y="578">running() &amp;&amp;
BankServerDVerify_3_at == BankServerDVerify_3_committing</label>
      <label kind="synchronisation" x="102" y="612">Verify_3_is_done!</label>
      <label kind="assignment" x="102" y="629">in_commit = false,
main_turn = 9,
ATMSVerify_3_at = ATMSVerify_3_sent,
BankServerDVerify_3_at = BankServerDVerify_3_received</label>
      <label kind="comments" x="102" y="697">message 3 `verify(card, pin)`: is done</label>
      <nail x="94" y="586"/>
      <nail x="-85" y="586"/>
      <nail x="-85" y="799"/>
    </transition>
    <transition>
      <source ref="ATMSVerify_3.sent"/>
      <target ref="ATMSVerify_3.prepare"/>
      <label kind="guard" x="102" y="816">running() &amp;&amp;
BankServerDVerify_3_at == BankServerDVerify_3_received &amp;&amp;
main_turn == 8 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="884">Verify_3_again!</label>
      <label kind="assignment" x="102" y="901">ATMSVerify_3_at = ATMSVerify_3_prepare,
BankServerDVerify_3_at = BankServerDVerify_3_prepare</label>
      <label kind="comments" x="102" y="935">message 3 `verify(card, pin)`: is due again</label>
      <nail x="94" y="824"/>
      <nail x="-34" y="824"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>BankServerDVerify_3</name>
    <location id="BankServerDVerify_3.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="BankServerDVerify_3.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="BankServerDVerify_3.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="BankServerDVerify_3.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="BankServerDVerify_3.prepare"/>
    <transition>
      <source ref="BankServerDVerify_3.prepare"/>
      <target ref="BankServerDVerify_3.receiving"/>
      <label kind="synchronisation" x="102" y="17">Verify_3_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="BankServerDVerify_3.receiving"/>
      <target ref="BankServerDVerify_3.committing"/>
      <label kind="synchronisation" x="102" y="136">Verify_3?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="BankServerDVerify_3.committing"/>
      <target ref="BankServerDVerify_3.received"/>
      <label kind="synchronisation" x="102" y="255">Verify_3_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
    <transition>
      <source ref="BankServerDVerify_3.received"/>
      <target ref="BankServerDVerify_3.prepare"/>
      <label kind="synchronisation" x="102" y="374">Verify_3_again?</label>
      <nail x="94" y="382"/>
      <nail x="-34" y="382"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>BankServerSVerdict_4</name>
    <declaration>void do_Verdict_4() {
  /* Bank server -&gt; ATM: message 4 `valid = verdict()` */
  fired_Verdict_4 = true;
  /* valid: has any value, as `valid = verdict()` leaves it open */
  main_timer = -1;
  in_commit = true;
  if (time_enterPIN_verdict_4_timer == 0) {
    not_time_enterPIN_verdict_4 = true;
  }
  time_enterPIN_verdict_4_timer = -1;
  BankServerSVerdict_4_at = BankServerSVerdict_4_committing;
  ATMDVerdict_4_at = ATMDVerdict_4_committing;
}</declaration>
    <location id="BankServerSVerdict_4.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="BankServerSVerdict_4.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="BankServerSVerdict_4.committing" x="0" y="527">
      <name x="16" y="487">committing</name>
      <committed/>
    </location>
    <location id="BankServerSVerdict_4.sent" x="0" y="765">
      <name x="16" y="725">sent</name>
    </location>
    <init ref="BankServerSVerdict_4.prepare"/>
    <transition>
      <source ref="BankServerSVerdict_4.prepare"/>
      <target ref="BankServerSVerdict_4.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
ATMDVerdict_4_at == ATMDVerdict_4_prepare &amp;&amp;
main_turn == 9 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Verdict_4_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
BankServerSVerdict_4_at = BankServerSVerdict_4_sending,
ATMDVerdict_4_at = ATMDVerdict_4_receiving</label>
      <label kind="comments" x="102" y="153">Bank server: sends message 4 `valid = verdict()` to ATM</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="BankServerSVerdict_4.sending"/>
      <target ref="BankServerSVerdict_4.committing"/>
      <label kind="select" x="102" y="272">picked : int[0, 1]</label>
      <label kind="guard" x="102" y="289">running() &amp;&amp;
ATMDVerdict_4_at == ATMDVerdict_4_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="357">Verdict_4!</label>
      <label kind="assignment" x="102" y="374">valid = picked == 1,
do_Verdict_4()</label>
      <label kind="comments" x="102" y="408">Bank server -&gt; ATM: message 4 `valid = verdict()`
valid: has any value, as `valid = verdict()` leaves it open</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="527"/>
    </transition>
    <transition>
      <source ref="BankServerSVerdict_4.committing"/>
      <target ref="BankServerSVerdict_4.sent"/>
      <label kind="guard" x="102" y="544">running() &amp;&amp;
ATMDVerdict_4_at == ATMDVerdict_4_committing</label>
      <label kind="synchronisation" x="102" y="578">Verdict_4_is_done!</label>
      <label kind="assignment" x="102" y="595">in_commit = false,
main_turn = 10,
BankServerSVerdict_4_at = BankServerSVerdict_4_sent,
ATMDVerdict_4_at = ATMDVerdict_4_received</label>
      <label kind="comments" x="102" y="663">message 4 `valid = verdict()`: is done</label>
      <nail x="94" y="552"/>
      <nail x="-85" y="552"/>
      <nail x="-85" y="765"/>
    </transition>
    <transition>
      <source ref="BankServerSVerdict_4.sent"/>
      <target ref="BankServerSVerdict_4.prepare"/>
      <label kind="guard" x="102" y="782">running() &amp;&amp;
ATMDVerdict_4_at == ATMDVerdict_4_received &amp;&amp;
main_turn == 9 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="850">Verdict_4_again!</label>
      <label kind="assignment" x="102" y="867">BankServerSVerdict_4_at = BankServerSVerdict_4_prepare,
ATMDVerdict_4_at = ATMDVerdict_4_prepare</label>
      <label kind="comments" x="102" y="901">message 4 `valid = verdict()`: is due again</label>
      <nail x="94" y="790"/>
      <nail x="-34" y="790"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>ATMDVerdict_4</name>
    <location id="ATMDVerdict_4.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMDVerdict_4.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="ATMDVerdict_4.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="ATMDVerdict_4.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="ATMDVerdict_4.prepare"/>
    <transition>
      <source ref="ATMDVerdict_4.prepare"/>
      <target ref="ATMDVerdict_4.receiving"/>
      <label kind="synchronisation" x="102" y="17">Verdict_4_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATMDVerdict_4.receiving"/>
      <target ref="ATMDVerdict_4.committing"/>
      <label kind="synchronisation" x="102" y="136">Verdict_4?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="ATMDVerdict_4.committing"/>
      <target ref="ATMDVerdict_4.received"/>
      <label kind="synchronisation" x="102" y="255">Verdict_4_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
    <transition>
      <source ref="ATMDVerdict_4.received"/>
      <target ref="ATMDVerdict_4.prepare"/>
      <label kind="synchronisation" x="102" y="374">Verdict_4_again?</label>
      <nail x="94" y="382"/>
      <nail x="-34" y="382"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>ATMSTries_5</name>
    <declaration>void do_Tries_5() {
  /* ATM -&gt; ATM: message 5 `tries++` */
  fired_Tries_5 = true;
  if (tries + 1 &lt; -128 || tries + 1 &gt; 127) {
    /* ATM: `tries` leaves its range, -128..127 */
    run_phase = phase_failed;
  } else {
    tries = tries + 1;
  }
  main_timer = -1;
  in_commit = true;
  ATMSTries_5_at = ATMSTries_5_committing;
  ATMDTries_5_at = ATMDTries_5_committing;
}</declaration>
    <location id="ATMSTries_5.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSTries_5.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSTries_5.committing" x="0" y="476">
      <name x="16" y="436">committing</name>
      <committed/>
    </location>
    <location id="ATMSTries_5.sent" x="0" y="714">
      <name x="16" y="674">sent</name>
    </location>
    <init ref="ATMSTries_5.prepare"/>
    <transition>
      <source ref="ATMSTries_5.prepare"/>
      <target ref="ATMSTries_5.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
ATMDTries_5_at == ATMDTries_5_prepare &amp;&amp;
main_turn == 10 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Tries_5_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSTries_5_at = ATMSTries_5_sending,
ATMDTries_5_at = ATMDTries_5_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 5 `tries++` to ATM</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSTries_5.sending"/>
      <target ref="ATMSTries_5.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
ATMDTries_5_at == ATMDTries_5_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">Tries_5!</label>
      <label kind="assignment" x="102" y="357">do_Tries_5()</label>
      <label kind="comments" x="102" y="374">ATM -&gt; ATM: message 5 `tries++`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="476"/>
    </transition>
    <transition>
      <source ref="ATMSTries_5.committing"/>
      <target ref="ATMSTries_5.sent"/>
      <label kind="guard" x="102" y="493">running() &amp;&amp;
ATMDTries_5_at == ATMDTries_5_committing</label>
      <label kind="synchronisation" x="102" y="527">Tries_5_is_done!</label>
      <label kind="assignment" x="102" y="544">in_commit = false,
main_turn = 5,
ATMSTries_5_at = ATMSTries_5_sent,
ATMDTries_5_at = ATMDTries_5_received</label>
      <label kind="comments" x="102" y="612">message 5 `tries++`: is done</label>
      <nail x="94" y="501"/>
      <nail x="-85" y="501"/>
      <nail x="-85" y="714"/>
    </transition>
    <transition>
      <source ref="ATMSTries_5.sent"/>
      <target ref="ATMSTries_5.prepare"/>
      <label kind="guard" x="102" y="731">running() &amp;&amp;
ATMDTries_5_at == ATMDTries_5_received &amp;&amp;
main_turn == 10 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="799">Tries_5_again!</label>
      <label kind="assignment" x="102" y="816">ATMSTries_5_at = ATMSTries_5_prepare,
ATMDTries_5_at = ATMDTries_5_prepare</label>
      <label kind="comments" x="102" y="850">message 5 `tries++`: is due again</label>
      <nail x="94" y="739"/>
      <nail x="-34" y="739"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>ATMDTries_5</name>
    <location id="ATMDTries_5.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMDTries_5.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="ATMDTries_5.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="ATMDTries_5.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="ATMDTries_5.prepare"/>
    <transition>
      <source ref="ATMDTries_5.prepare"/>
      <target ref="ATMDTries_5.receiving"/>
      <label kind="synchronisation" x="102" y="17">Tries_5_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATMDTries_5.receiving"/>
      <target ref="ATMDTries_5.committing"/>
      <label kind="synchronisation" x="102" y="136">Tries_5?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="ATMDTries_5.committing"/>
      <target ref="ATMDTries_5.received"/>
      <label kind="synchronisation" x="102" y="255">Tries_5_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
    <transition>
      <source ref="ATMDTries_5.received"/>
      <target ref="ATMDTries_5.prepare"/>
      <label kind="synchronisation" x="102" y="374">Tries_5_again?</label>
      <nail x="94" y="382"/>
      <nail x="-34" y="382"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>Alt_f2</name>
    <location id="Alt_f2.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="Alt_f2.condition" x="0" y="204">
      <name x="16" y="164">condition</name>
      <urgent/>
    </location>
    <location id="Alt_f2.in_alt" x="0" y="595">
      <name x="16" y="555">in_alt</name>
    </location>
    <location id="Alt_f2.done" x="0" y="816">
      <name x="16" y="776">done</name>
    </location>
    <init ref="Alt_f2.prepare"/>
    <transition>
      <source ref="Alt_f2.prepare"/>
      <target ref="Alt_f2.condition"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
main_turn == 4 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="68">hurry!</label>
      <label kind="assignment" x="102" y="85">Alt_f2_at = Alt_f2_condition</label>
      <label kind="comments" x="102" y="102">alt f2: is reached</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="204"/>
    </transition>
    <transition>
      <source ref="Alt_f2.condition"/>
      <target ref="Alt_f2.in_alt"/>
      <label kind="guard" x="102" y="221">running() &amp;&amp;
!valid &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="272">hurry!</label>
      <label kind="assignment" x="102" y="289">fired_alt_f2_operand_1 = true,
main_turn = 15,
Alt_f2_at = Alt_f2_in_alt</label>
      <label kind="comments" x="102" y="340">alt f2: enters the operand [!valid]</label>
      <nail x="94" y="229"/>
      <nail x="-68" y="229"/>
      <nail x="-68" y="595"/>
    </transition>
    <transition>
      <source ref="Alt_f2.condition"/>
      <target ref="Alt_f2.in_alt"/>
      <label kind="guard" x="102" y="374">running() &amp;&amp;
valid &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="425">hurry!</label>
      <label kind="assignment" x="102" y="442">fired_alt_f2_operand_2 = true,
main_turn = 17,
Alt_f2_at = Alt_f2_in_alt</label>
      <label kind="comments" x="102" y="493">alt f2: enters the operand [else]</label>
      <nail x="94" y="382"/>
      <nail x="-68" y="382"/>
      <nail x="-68" y="595"/>
    </transition>
    <transition>
      <source ref="Alt_f2.in_alt"/>
      <target ref="Alt_f2.done"/>
      <label kind="guard" x="102" y="612">running() &amp;&amp;
main_turn == 13 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="663">hurry!</label>
      <label kind="assignment" x="102" y="680">main_turn = 12,
Alt_f2_at = Alt_f2_done</label>
      <label kind="comments" x="102" y="714">alt f2: is left</label>
      <nail x="94" y="620"/>
      <nail x="-85" y="620"/>
      <nail x="-85" y="816"/>
    </transition>
  </template>
  <template>
    <name>ATMSFailed_6</name>
    <location id="ATMSFailed_6.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSFailed_6.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSFailed_6.committing" x="0" y="561">
      <name x="16" y="521">committing</name>
      <committed/>
    </location>
    <location id="ATMSFailed_6.sent" x="0" y="799">
      <name x="16" y="759">sent</name>
    </location>
    <init ref="ATMSFailed_6.prepare"/>
    <transition>
      <source ref="ATMSFailed_6.prepare"/>
      <target ref="ATMSFailed_6.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
UserDFailed_6_at == UserDFailed_6_prepare &amp;&amp;
main_turn == 15 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Failed_6_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSFailed_6_at = ATMSFailed_6_sending,
UserDFailed_6_at = UserDFailed_6_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 6 `failed` to User</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSFailed_6.sending"/>
      <target ref="ATMSFailed_6.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
UserDFailed_6_at == UserDFailed_6_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">Failed_6!</label>
      <label kind="assignment" x="102" y="357">fired_Failed_6 = true,
main_timer = -1,
in_commit = true,
received_failed = true,
ATMSFailed_6_at = ATMSFailed_6_committing,
UserDFailed_6_at = UserDFailed_6_committing</label>
      <label kind="comments" x="102" y="459">ATM -&gt; User: message 6 `failed`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="561"/>
    </transition>
    <transition>
      <source ref="ATMSFailed_6.committing"/>
      <target ref="ATMSFailed_6.sent"/>
      <label kind="guard" x="102" y="578">running() &amp;&amp;
UserDFailed_6_at == UserDFailed_6_committing</label>
      <label kind="synchronisation" x="102" y="612">Failed_6_is_done!</label>
      <label kind="assignment" x="102" y="629">in_commit = false,
main_turn = 16,
ATMSFailed_6_at = ATMSFailed_6_sent,
UserDFailed_6_at = UserDFailed_6_received</label>
      <label kind="comments" x="102" y="697">message 6 `failed`: is done</label>
      <nail x="94" y="586"/>
      <nail x="-85" y="586"/>
      <nail x="-85" y="799"/>
    </transition>
  </template>
  <template>
    <name>UserDFailed_6</name>
    <location id="UserDFailed_6.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="UserDFailed_6.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="UserDFailed_6.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="UserDFailed_6.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="UserDFailed_6.prepare"/>
    <transition>
      <source ref="UserDFailed_6.prepare"/>
      <target ref="UserDFailed_6.receiving"/>
      <label kind="synchronisation" x="102" y="17">Failed_6_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="UserDFailed_6.receiving"/>
      <target ref="UserDFailed_6.committing"/>
      <label kind="synchronisation" x="102" y="136">Failed_6?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="UserDFailed_6.committing"/>
      <target ref="UserDFailed_6.received"/>
      <label kind="synchronisation" x="102" y="255">Failed_6_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>ATMSBlockCard_7</name>
    <location id="ATMSBlockCard_7.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSBlockCard_7.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSBlockCard_7.committing" x="0" y="544">
      <name x="16" y="504">committing</name>
      <committed/>
    </location>
    <location id="ATMSBlockCard_7.sent" x="0" y="782">
      <name x="16" y="742">sent</name>
    </location>
    <init ref="ATMSBlockCard_7.prepare"/>
    <transition>
      <source ref="ATMSBlockCard_7.prepare"/>
      <target ref="ATMSBlockCard_7.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
BankServerDBlockCard_7_at == BankServerDBlockCard_7_prepare &amp;&amp;
main_turn == 16 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">BlockCard_7_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSBlockCard_7_at = ATMSBlockCard_7_sending,
BankServerDBlockCard_7_at = BankServerDBlockCard_7_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 7 `blockCard(card)` to Bank server</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSBlockCard_7.sending"/>
      <target ref="ATMSBlockCard_7.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
BankServerDBlockCard_7_at == BankServerDBlockCard_7_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">BlockCard_7!</label>
      <label kind="assignment" x="102" y="357">fired_BlockCard_7 = true,
main_timer = -1,
in_commit = true,
ATMSBlockCard_7_at = ATMSBlockCard_7_committing,
BankServerDBlockCard_7_at = BankServerDBlockCard_7_committing</label>
      <label kind="comments" x="102" y="442">ATM -&gt; Bank server: message 7 `blockCard(card)`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="544"/>
    </transition>
    <transition>
      <source ref="ATMSBlockCard_7.committing"/>
      <target ref="ATMSBlockCard_7.sent"/>
      <label kind="guard" x="102" y="561">running() &amp;&amp;
BankServerDBlockCard_7_at == BankServerDBlockCard_7_committing</label>
      <label kind="synchronisation" x="102" y="595">BlockCard_7_is_done!</label>
      <label kind="assignment" x="102" y="612">in_commit = false,
main_turn = 13,
ATMSBlockCard_7_at = ATMSBlockCard_7_sent,
BankServerDBlockCard_7_at = BankServerDBlockCard_7_received</label>
      <label kind="comments" x="102" y="680">message 7 `blockCard(card)`: is done</label>
      <nail x="94" y="569"/>
      <nail x="-85" y="569"/>
      <nail x="-85" y="782"/>
    </transition>
  </template>
  <template>
    <name>BankServerDBlockCard_7</name>
    <location id="BankServerDBlockCard_7.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="BankServerDBlockCard_7.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="BankServerDBlockCard_7.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="BankServerDBlockCard_7.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="BankServerDBlockCard_7.prepare"/>
    <transition>
      <source ref="BankServerDBlockCard_7.prepare"/>
      <target ref="BankServerDBlockCard_7.receiving"/>
      <label kind="synchronisation" x="102" y="17">BlockCard_7_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="BankServerDBlockCard_7.receiving"/>
      <target ref="BankServerDBlockCard_7.committing"/>
      <label kind="synchronisation" x="102" y="136">BlockCard_7?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="BankServerDBlockCard_7.committing"/>
      <target ref="BankServerDBlockCard_7.received"/>
      <label kind="synchronisation" x="102" y="255">BlockCard_7_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>ATMSSuccess_8</name>
    <location id="ATMSSuccess_8.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSSuccess_8.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSSuccess_8.committing" x="0" y="561">
      <name x="16" y="521">committing</name>
      <committed/>
    </location>
    <location id="ATMSSuccess_8.sent" x="0" y="799">
      <name x="16" y="759">sent</name>
    </location>
    <init ref="ATMSSuccess_8.prepare"/>
    <transition>
      <source ref="ATMSSuccess_8.prepare"/>
      <target ref="ATMSSuccess_8.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
UserDSuccess_8_at == UserDSuccess_8_prepare &amp;&amp;
main_turn == 17 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Success_8_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSSuccess_8_at = ATMSSuccess_8_sending,
UserDSuccess_8_at = UserDSuccess_8_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 8 `success` to User</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSSuccess_8.sending"/>
      <target ref="ATMSSuccess_8.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
UserDSuccess_8_at == UserDSuccess_8_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">Success_8!</label>
      <label kind="assignment" x="102" y="357">fired_Success_8 = true,
main_timer = -1,
in_commit = true,
received_success = true,
ATMSSuccess_8_at = ATMSSuccess_8_committing,
UserDSuccess_8_at = UserDSuccess_8_committing</label>
      <label kind="comments" x="102" y="459">ATM -&gt; User: message 8 `success`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="561"/>
    </transition>
    <transition>
      <source ref="ATMSSuccess_8.committing"/>
      <target ref="ATMSSuccess_8.sent"/>
      <label kind="guard" x="102" y="578">running() &amp;&amp;
UserDSuccess_8_at == UserDSuccess_8_committing</label>
      <label kind="synchronisation" x="102" y="612">Success_8_is_done!</label>
      <label kind="assignment" x="102" y="629">in_commit = false,
main_turn = 18,
ATMSSuccess_8_at = ATMSSuccess_8_sent,
UserDSuccess_8_at = UserDSuccess_8_received</label>
      <label kind="comments" x="102" y="697">message 8 `success`: is done</label>
      <nail x="94" y="586"/>
      <nail x="-85" y="586"/>
      <nail x="-85" y="799"/>
    </transition>
  </template>
  <template>
    <name>UserDSuccess_8</name>
    <location id="UserDSuccess_8.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="UserDSuccess_8.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="UserDSuccess_8.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="UserDSuccess_8.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="UserDSuccess_8.prepare"/>
    <transition>
      <source ref="UserDSuccess_8.prepare"/>
      <target ref="UserDSuccess_8.receiving"/>
      <label kind="synchronisation" x="102" y="17">Success_8_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="UserDSuccess_8.receiving"/>
      <target ref="UserDSuccess_8.committing"/>
      <label kind="synchronisation" x="102" y="136">Success_8?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="UserDSuccess_8.committing"/>
      <target ref="UserDSuccess_8.received"/>
      <label kind="synchronisation" x="102" y="255">Success_8_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>Opt_f3</name>
    <location id="Opt_f3.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="Opt_f3.condition" x="0" y="204">
      <name x="16" y="164">condition</name>
      <urgent/>
    </location>
    <location id="Opt_f3.in_opt" x="0" y="544">
      <name x="16" y="504">in_opt</name>
    </location>
    <location id="Opt_f3.done" x="0" y="765">
      <name x="16" y="725">done</name>
    </location>
    <init ref="Opt_f3.prepare"/>
    <transition>
      <source ref="Opt_f3.prepare"/>
      <target ref="Opt_f3.condition"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
main_turn == 18 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="68">hurry!</label>
      <label kind="assignment" x="102" y="85">Opt_f3_at = Opt_f3_condition</label>
      <label kind="comments" x="102" y="102">opt f3: is reached</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="204"/>
    </transition>
    <transition>
      <source ref="Opt_f3.condition"/>
      <target ref="Opt_f3.in_opt"/>
      <label kind="guard" x="102" y="221">running() &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="255">hurry!</label>
      <label kind="assignment" x="102" y="272">fired_opt_f3_operand_1 = true,
main_turn = 21,
Opt_f3_at = Opt_f3_in_opt</label>
      <label kind="comments" x="102" y="323">opt f3: enters the operand [cash is wanted]</label>
      <nail x="94" y="229"/>
      <nail x="-68" y="229"/>
      <nail x="-68" y="544"/>
    </transition>
    <transition>
      <source ref="Opt_f3.condition"/>
      <target ref="Opt_f3.done"/>
      <label kind="guard" x="102" y="357">running() &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="391">hurry!</label>
      <label kind="assignment" x="102" y="408">main_turn = 13,
Opt_f3_at = Opt_f3_done</label>
      <label kind="comments" x="102" y="442">opt f3: is skipped</label>
      <nail x="94" y="365"/>
      <nail x="-85" y="365"/>
      <nail x="-85" y="765"/>
    </transition>
    <transition>
      <source ref="Opt_f3.in_opt"/>
      <target ref="Opt_f3.done"/>
      <label kind="guard" x="102" y="561">running() &amp;&amp;
main_turn == 19 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="612">hurry!</label>
      <label kind="assignment" x="102" y="629">main_turn = 13,
Opt_f3_at = Opt_f3_done</label>
      <label kind="comments" x="102" y="663">opt f3: is left</label>
      <nail x="94" y="569"/>
      <nail x="-85" y="569"/>
      <nail x="-85" y="765"/>
    </transition>
  </template>
  <template>
    <name>UserSWithdraw_9</name>
    <location id="UserSWithdraw_9.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="UserSWithdraw_9.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="UserSWithdraw_9.committing" x="0" y="544">
      <name x="16" y="504">committing</name>
      <committed/>
    </location>
    <location id="UserSWithdraw_9.sent" x="0" y="782">
      <name x="16" y="742">sent</name>
    </location>
    <init ref="UserSWithdraw_9.prepare"/>
    <transition>
      <source ref="UserSWithdraw_9.prepare"/>
      <target ref="UserSWithdraw_9.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
ATMDWithdraw_9_at == ATMDWithdraw_9_prepare &amp;&amp;
main_turn == 21 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Withdraw_9_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
UserSWithdraw_9_at = UserSWithdraw_9_sending,
ATMDWithdraw_9_at = ATMDWithdraw_9_receiving</label>
      <label kind="comments" x="102" y="153">User: sends message 9 `withdraw(amount)` to ATM</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="UserSWithdraw_9.sending"/>
      <target ref="UserSWithdraw_9.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
ATMDWithdraw_9_at == ATMDWithdraw_9_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">Withdraw_9!</label>
      <label kind="assignment" x="102" y="357">fired_Withdraw_9 = true,
main_timer = -1,
in_commit = true,
UserSWithdraw_9_at = UserSWithdraw_9_committing,
ATMDWithdraw_9_at = ATMDWithdraw_9_committing</label>
      <label kind="comments" x="102" y="442">User -&gt; ATM: message 9 `withdraw(amount)`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="544"/>
    </transition>
    <transition>
      <source ref="UserSWithdraw_9.committing"/>
      <target ref="UserSWithdraw_9.sent"/>
      <label kind="guard" x="102" y="561">running() &amp;&amp;
ATMDWithdraw_9_at == ATMDWithdraw_9_committing</label>
      <label kind="synchronisation" x="102" y="595">Withdraw_9_is_done!</label>
      <label kind="assignment" x="102" y="612">in_commit = false,
main_turn = 22,
UserSWithdraw_9_at = UserSWithdraw_9_sent,
ATMDWithdraw_9_at = ATMDWithdraw_9_received</label>
      <label kind="comments" x="102" y="680">message 9 `withdraw(amount)`: is done</label>
      <nail x="94" y="569"/>
      <nail x="-85" y="569"/>
      <nail x="-85" y="782"/>
    </transition>
  </template>
  <template>
    <name>ATMDWithdraw_9</name>
    <location id="ATMDWithdraw_9.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMDWithdraw_9.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="ATMDWithdraw_9.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="ATMDWithdraw_9.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="ATMDWithdraw_9.prepare"/>
    <transition>
      <source ref="ATMDWithdraw_9.prepare"/>
      <target ref="ATMDWithdraw_9.receiving"/>
      <label kind="synchronisation" x="102" y="17">Withdraw_9_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATMDWithdraw_9.receiving"/>
      <target ref="ATMDWithdraw_9.committing"/>
      <label kind="synchronisation" x="102" y="136">Withdraw_9?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="ATMDWithdraw_9.committing"/>
      <target ref="ATMDWithdraw_9.received"/>
      <label kind="synchronisation" x="102" y="255">Withdraw_9_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>ATMSDebit_10</name>
    <location id="ATMSDebit_10.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSDebit_10.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSDebit_10.committing" x="0" y="544">
      <name x="16" y="504">committing</name>
      <committed/>
    </location>
    <location id="ATMSDebit_10.sent" x="0" y="782">
      <name x="16" y="742">sent</name>
    </location>
    <init ref="ATMSDebit_10.prepare"/>
    <transition>
      <source ref="ATMSDebit_10.prepare"/>
      <target ref="ATMSDebit_10.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
BankServerDDebit_10_at == BankServerDDebit_10_prepare &amp;&amp;
main_turn == 22 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">Debit_10_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSDebit_10_at = ATMSDebit_10_sending,
BankServerDDebit_10_at = BankServerDDebit_10_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 10 `debit(amount)` to Bank server</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSDebit_10.sending"/>
      <target ref="ATMSDebit_10.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
BankServerDDebit_10_at == BankServerDDebit_10_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">Debit_10!</label>
      <label kind="assignment" x="102" y="357">fired_Debit_10 = true,
main_timer = -1,
in_commit = true,
ATMSDebit_10_at = ATMSDebit_10_committing,
BankServerDDebit_10_at = BankServerDDebit_10_committing</label>
      <label kind="comments" x="102" y="442">ATM -&gt; Bank server: message 10 `debit(amount)`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="544"/>
    </transition>
    <transition>
      <source ref="ATMSDebit_10.committing"/>
      <target ref="ATMSDebit_10.sent"/>
      <label kind="guard" x="102" y="561">running() &amp;&amp;
BankServerDDebit_10_at == BankServerDDebit_10_committing</label>
      <label kind="synchronisation" x="102" y="595">Debit_10_is_done!</label>
      <label kind="assignment" x="102" y="612">in_commit = false,
main_turn = 23,
ATMSDebit_10_at = ATMSDebit_10_sent,
BankServerDDebit_10_at = BankServerDDebit_10_received</label>
      <label kind="comments" x="102" y="680">message 10 `debit(amount)`: is done</label>
      <nail x="94" y="569"/>
      <nail x="-85" y="569"/>
      <nail x="-85" y="782"/>
    </transition>
  </template>
  <template>
    <name>BankServerDDebit_10</name>
    <location id="BankServerDDebit_10.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="BankServerDDebit_10.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="BankServerDDebit_10.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="BankServerDDebit_10.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="BankServerDDebit_10.prepare"/>
    <transition>
      <source ref="BankServerDDebit_10.prepare"/>
      <target ref="BankServerDDebit_10.receiving"/>
      <label kind="synchronisation" x="102" y="17">Debit_10_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="BankServerDDebit_10.receiving"/>
      <target ref="BankServerDDebit_10.committing"/>
      <label kind="synchronisation" x="102" y="136">Debit_10?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="BankServerDDebit_10.committing"/>
      <target ref="BankServerDDebit_10.received"/>
      <label kind="synchronisation" x="102" y="255">Debit_10_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>Loop_f4</name>
    <declaration>void do_loop_f4_operand_1() {
  /* loop f4: enters the operand */
  fired_loop_f4_operand_1 = true;
  if (loop_f4_rounds &lt; 2) {
    loop_f4_rounds = loop_f4_rounds + 1;
  }
  main_turn = 26;
  Loop_f4_at = Loop_f4_in_loop;
}</declaration>
    <location id="Loop_f4.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="Loop_f4.condition" x="0" y="204">
      <name x="16" y="164">condition</name>
      <urgent/>
    </location>
    <location id="Loop_f4.in_loop" x="0" y="561">
      <name x="16" y="521">in_loop</name>
    </location>
    <location id="Loop_f4.done" x="0" y="765">
      <name x="16" y="725">done</name>
    </location>
    <init ref="Loop_f4.prepare"/>
    <transition>
      <source ref="Loop_f4.prepare"/>
      <target ref="Loop_f4.condition"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
main_turn == 23 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="68">hurry!</label>
      <label kind="assignment" x="102" y="85">Loop_f4_at = Loop_f4_condition</label>
      <label kind="comments" x="102" y="102">loop f4: is reached</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="204"/>
    </transition>
    <transition>
      <source ref="Loop_f4.condition"/>
      <target ref="Loop_f4.in_loop"/>
      <label kind="guard" x="102" y="221">running() &amp;&amp;
(loop_f4_rounds &lt; 1 || loop_f4_rounds &lt; 2) &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="272">hurry!</label>
      <label kind="assignment" x="102" y="289">do_loop_f4_operand_1()</label>
      <label kind="comments" x="102" y="306">loop f4: enters the operand</label>
      <nail x="94" y="229"/>
      <nail x="-68" y="229"/>
      <nail x="-68" y="561"/>
    </transition>
    <transition>
      <source ref="Loop_f4.condition"/>
      <target ref="Loop_f4.done"/>
      <label kind="guard" x="102" y="340">running() &amp;&amp;
loop_f4_rounds &gt;= 1 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="391">hurry!</label>
      <label kind="assignment" x="102" y="408">loop_f4_rounds = 0,
main_turn = 19,
Loop_f4_at = Loop_f4_done</label>
      <label kind="comments" x="102" y="459">loop f4: ends</label>
      <nail x="94" y="348"/>
      <nail x="-85" y="348"/>
      <nail x="-85" y="765"/>
    </transition>
    <transition>
      <source ref="Loop_f4.in_loop"/>
      <target ref="Loop_f4.condition"/>
      <label kind="guard" x="102" y="578">running() &amp;&amp;
main_turn == 24 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="629">hurry!</label>
      <label kind="assignment" x="102" y="646">Loop_f4_at = Loop_f4_condition</label>
      <label kind="comments" x="102" y="663">loop f4: goes round</label>
      <nail x="94" y="586"/>
      <nail x="-51" y="586"/>
      <nail x="-51" y="204"/>
    </transition>
  </template>
  <template>
    <name>ATMSDispenseCash_11</name>
    <location id="ATMSDispenseCash_11.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSDispenseCash_11.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSDispenseCash_11.committing" x="0" y="544">
      <name x="16" y="504">committing</name>
      <committed/>
    </location>
    <location id="ATMSDispenseCash_11.sent" x="0" y="782">
      <name x="16" y="742">sent</name>
    </location>
    <init ref="ATMSDispenseCash_11.prepare"/>
    <transition>
      <source ref="ATMSDispenseCash_11.prepare"/>
      <target ref="ATMSDispenseCash_11.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
UserDDispenseCash_11_at == UserDDispenseCash_11_prepare &amp;&amp;
main_turn == 26 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">DispenseCash_11_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSDispenseCash_11_at = ATMSDispenseCash_11_sending,
UserDDispenseCash_11_at = UserDDispenseCash_11_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 11 `dispenseCash` to User</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSDispenseCash_11.sending"/>
      <target ref="ATMSDispenseCash_11.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
UserDDispenseCash_11_at == UserDDispenseCash_11_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">DispenseCash_11!</label>
      <label kind="assignment" x="102" y="357">fired_DispenseCash_11 = true,
main_timer = -1,
in_commit = true,
ATMSDispenseCash_11_at = ATMSDispenseCash_11_committing,
UserDDispenseCash_11_at = UserDDispenseCash_11_committing</label>
      <label kind="comments" x="102" y="442">ATM -&gt; User: message 11 `dispenseCash`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="544"/>
    </transition>
    <transition>
      <source ref="ATMSDispenseCash_11.committing"/>
      <target ref="ATMSDispenseCash_11.sent"/>
      <label kind="guard" x="102" y="561">running() &amp;&amp;
UserDDispenseCash_11_at == UserDDispenseCash_11_committing</label>
      <label kind="synchronisation" x="102" y="595">DispenseCash_11_is_done!</label>
      <label kind="assignment" x="102" y="612">in_commit = false,
main_turn = 24,
ATMSDispenseCash_11_at = ATMSDispenseCash_11_sent,
UserDDispenseCash_11_at = UserDDispenseCash_11_received</label>
      <label kind="comments" x="102" y="680">message 11 `dispenseCash`: is done</label>
      <nail x="94" y="569"/>
      <nail x="-85" y="569"/>
      <nail x="-85" y="782"/>
    </transition>
    <transition>
      <source ref="ATMSDispenseCash_11.sent"/>
      <target ref="ATMSDispenseCash_11.prepare"/>
      <label kind="guard" x="102" y="799">running() &amp;&amp;
UserDDispenseCash_11_at == UserDDispenseCash_11_received &amp;&amp;
main_turn == 26 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="867">DispenseCash_11_again!</label>
      <label kind="assignment" x="102" y="884">ATMSDispenseCash_11_at = ATMSDispenseCash_11_prepare,
UserDDispenseCash_11_at = UserDDispenseCash_11_prepare</label>
      <label kind="comments" x="102" y="918">message 11 `dispenseCash`: is due again</label>
      <nail x="94" y="807"/>
      <nail x="-34" y="807"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>UserDDispenseCash_11</name>
    <location id="UserDDispenseCash_11.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="UserDDispenseCash_11.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="UserDDispenseCash_11.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="UserDDispenseCash_11.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="UserDDispenseCash_11.prepare"/>
    <transition>
      <source ref="UserDDispenseCash_11.prepare"/>
      <target ref="UserDDispenseCash_11.receiving"/>
      <label kind="synchronisation" x="102" y="17">DispenseCash_11_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="UserDDispenseCash_11.receiving"/>
      <target ref="UserDDispenseCash_11.committing"/>
      <label kind="synchronisation" x="102" y="136">DispenseCash_11?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="UserDDispenseCash_11.committing"/>
      <target ref="UserDDispenseCash_11.received"/>
      <label kind="synchronisation" x="102" y="255">DispenseCash_11_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
    <transition>
      <source ref="UserDDispenseCash_11.received"/>
      <target ref="UserDDispenseCash_11.prepare"/>
      <label kind="synchronisation" x="102" y="374">DispenseCash_11_again?</label>
      <nail x="94" y="382"/>
      <nail x="-34" y="382"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>ATMSEndSession_12</name>
    <location id="ATMSEndSession_12.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="ATMSEndSession_12.sending" x="0" y="255">
      <name x="16" y="215">sending</name>
    </location>
    <location id="ATMSEndSession_12.committing" x="0" y="544">
      <name x="16" y="504">committing</name>
      <committed/>
    </location>
    <location id="ATMSEndSession_12.sent" x="0" y="782">
      <name x="16" y="742">sent</name>
    </location>
    <init ref="ATMSEndSession_12.prepare"/>
    <transition>
      <source ref="ATMSEndSession_12.prepare"/>
      <target ref="ATMSEndSession_12.sending"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
UserDEndSession_12_at == UserDEndSession_12_prepare &amp;&amp;
main_turn == 12 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="85">EndSession_12_starts!</label>
      <label kind="assignment" x="102" y="102">main_timer = 1,
ATMSEndSession_12_at = ATMSEndSession_12_sending,
UserDEndSession_12_at = UserDEndSession_12_receiving</label>
      <label kind="comments" x="102" y="153">ATM: sends message 12 `endSession` to User</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="ATMSEndSession_12.sending"/>
      <target ref="ATMSEndSession_12.committing"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
UserDEndSession_12_at == UserDEndSession_12_receiving &amp;&amp;
main_timer == 0 &amp;&amp;
!in_commit</label>
      <label kind="synchronisation" x="102" y="340">EndSession_12!</label>
      <label kind="assignment" x="102" y="357">fired_EndSession_12 = true,
main_timer = -1,
in_commit = true,
ATMSEndSession_12_at = ATMSEndSession_12_committing,
UserDEndSession_12_at = UserDEndSession_12_committing</label>
      <label kind="comments" x="102" y="442">ATM -&gt; User: message 12 `endSession`</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="544"/>
    </transition>
    <transition>
      <source ref="ATMSEndSession_12.committing"/>
      <target ref="ATMSEndSession_12.sent"/>
      <label kind="guard" x="102" y="561">running() &amp;&amp;
UserDEndSession_12_at == UserDEndSession_12_committing</label>
      <label kind="synchronisation" x="102" y="595">EndSession_12_is_done!</label>
      <label kind="assignment" x="102" y="612">in_commit = false,
main_turn = 2,
ATMSEndSession_12_at = ATMSEndSession_12_sent,
UserDEndSession_12_at = UserDEndSession_12_received</label>
      <label kind="comments" x="102" y="680">message 12 `endSession`: is done</label>
      <nail x="94" y="569"/>
      <nail x="-85" y="569"/>
      <nail x="-85" y="782"/>
    </transition>
  </template>
  <template>
    <name>UserDEndSession_12</name>
    <location id="UserDEndSession_12.prepare" x="0" y="0">
      <name x="16" y="-40">prepare</name>
    </location>
    <location id="UserDEndSession_12.receiving" x="0" y="119">
      <name x="16" y="79">receiving</name>
    </location>
    <location id="UserDEndSession_12.committing" x="0" y="238">
      <name x="16" y="198">committing</name>
      <committed/>
    </location>
    <location id="UserDEndSession_12.received" x="0" y="357">
      <name x="16" y="317">received</name>
    </location>
    <init ref="UserDEndSession_12.prepare"/>
    <transition>
      <source ref="UserDEndSession_12.prepare"/>
      <target ref="UserDEndSession_12.receiving"/>
      <label kind="synchronisation" x="102" y="17">EndSession_12_starts?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="UserDEndSession_12.receiving"/>
      <target ref="UserDEndSession_12.committing"/>
      <label kind="synchronisation" x="102" y="136">EndSession_12?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="UserDEndSession_12.committing"/>
      <target ref="UserDEndSession_12.received"/>
      <label kind="synchronisation" x="102" y="255">EndSession_12_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-40">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="102" y="34">hurry!</label>
      <label kind="assignment" x="102" y="51">run_phase = phase_running</label>
      <label kind="comments" x="102" y="68">The inputs get their values.</label>
      <nail x="94" y="25"/>
      <nail x="51" y="42"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="102">running() &amp;&amp;
Verify_3_stage == 1 &amp;&amp;
main_timer == 0</label>
      <label kind="synchronisation" x="102" y="153">hurry!</label>
      <label kind="assignment" x="102" y="170">Verify_3_stage = 2,
main_timer = 1</label>
      <label kind="comments" x="102" y="204">message 3 `verify(card, pin)`: may arrive from now on</label>
      <nail x="94" y="110"/>
      <nail x="51" y="127"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="238">running() &amp;&amp;
Verify_3_stage == 2</label>
      <label kind="synchronisation" x="102" y="272">offer!</label>
      <label kind="assignment" x="102" y="289">Verify_3_stage = 3,
main_timer = -1</label>
      <label kind="comments" x="102" y="323">message 3 `verify(card, pin)`: arrives</label>
      <nail x="94" y="246"/>
      <nail x="51" y="263"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="357">running() &amp;&amp;
Verify_3_stage == 2 &amp;&amp;
main_timer == 0</label>
      <label kind="synchronisation" x="102" y="408">hurry!</label>
      <label kind="assignment" x="102" y="425">Verify_3_stage = 3,
main_timer = -1</label>
      <label kind="comments" x="102" y="459">message 3 `verify(card, pin)`: arrives</label>
      <nail x="94" y="365"/>
      <nail x="51" y="382"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-40">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="0" y="1547">
      <name x="16" y="1507">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="51">offer?</label>
      <nail x="94" y="59"/>
      <nail x="-51" y="59"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="85">InsertCard_1_starts?</label>
      <nail x="94" y="93"/>
      <nail x="-51" y="93"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="119">InsertCard_1?</label>
      <nail x="94" y="127"/>
      <nail x="-51" y="127"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="153">InsertCard_1_is_done?</label>
      <nail x="94" y="161"/>
      <nail x="-51" y="161"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="187">EnterPIN_2_starts?</label>
      <nail x="94" y="195"/>
      <nail x="-51" y="195"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="221">EnterPIN_2?</label>
      <nail x="94" y="229"/>
      <nail x="-51" y="229"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="255">EnterPIN_2_is_done?</label>
      <nail x="94" y="263"/>
      <nail x="-51" y="263"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="289">EnterPIN_2_again?</label>
      <nail x="94" y="297"/>
      <nail x="-51" y="297"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="323">Verify_3_starts?</label>
      <nail x="94" y="331"/>
      <nail x="-51" y="331"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="357">Verify_3?</label>
      <nail x="94" y="365"/>
      <nail x="-51" y="365"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="391">Verify_3_is_done?</label>
      <nail x="94" y="399"/>
      <nail x="-51" y="399"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="425">Verify_3_again?</label>
      <nail x="94" y="433"/>
      <nail x="-51" y="433"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="459">Verdict_4_starts?</label>
      <nail x="94" y="467"/>
      <nail x="-51" y="467"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="493">Verdict_4?</label>
      <nail x="94" y="501"/>
      <nail x="-51" y="501"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="527">Verdict_4_is_done?</label>
      <nail x="94" y="535"/>
      <nail x="-51" y="535"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="561">Verdict_4_again?</label>
      <nail x="94" y="569"/>
      <nail x="-51" y="569"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="595">Tries_5_starts?</label>
      <nail x="94" y="603"/>
      <nail x="-51" y="603"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="629">Tries_5?</label>
      <nail x="94" y="637"/>
      <nail x="-51" y="637"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="663">Tries_5_is_done?</label>
      <nail x="94" y="671"/>
      <nail x="-51" y="671"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="697">Tries_5_again?</label>
      <nail x="94" y="705"/>
      <nail x="-51" y="705"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="731">Failed_6_starts?</label>
      <nail x="94" y="739"/>
      <nail x="-51" y="739"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="765">Failed_6?</label>
      <nail x="94" y="773"/>
      <nail x="-51" y="773"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="799">Failed_6_is_done?</label>
      <nail x="94" y="807"/>
      <nail x="-51" y="807"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="833">BlockCard_7_starts?</label>
      <nail x="94" y="841"/>
      <nail x="-51" y="841"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="867">BlockCard_7?</label>
      <nail x="94" y="875"/>
      <nail x="-51" y="875"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="901">BlockCard_7_is_done?</label>
      <nail x="94" y="909"/>
      <nail x="-51" y="909"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="935">Success_8_starts?</label>
      <nail x="94" y="943"/>
      <nail x="-51" y="943"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="969">Success_8?</label>
      <nail x="94" y="977"/>
      <nail x="-51" y="977"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1003">Success_8_is_done?</label>
      <nail x="94" y="1011"/>
      <nail x="-51" y="1011"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1037">Withdraw_9_starts?</label>
      <nail x="94" y="1045"/>
      <nail x="-51" y="1045"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1071">Withdraw_9?</label>
      <nail x="94" y="1079"/>
      <nail x="-51" y="1079"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1105">Withdraw_9_is_done?</label>
      <nail x="94" y="1113"/>
      <nail x="-51" y="1113"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1139">Debit_10_starts?</label>
      <nail x="94" y="1147"/>
      <nail x="-51" y="1147"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1173">Debit_10?</label>
      <nail x="94" y="1181"/>
      <nail x="-51" y="1181"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1207">Debit_10_is_done?</label>
      <nail x="94" y="1215"/>
      <nail x="-51" y="1215"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1241">DispenseCash_11_starts?</label>
      <nail x="94" y="1249"/>
      <nail x="-51" y="1249"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1275">DispenseCash_11?</label>
      <nail x="94" y="1283"/>
      <nail x="-51" y="1283"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1309">DispenseCash_11_is_done?</label>
      <nail x="94" y="1317"/>
      <nail x="-51" y="1317"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1343">DispenseCash_11_again?</label>
      <nail x="94" y="1351"/>
      <nail x="-51" y="1351"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1377">EndSession_12_starts?</label>
      <nail x="94" y="1385"/>
      <nail x="-51" y="1385"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1411">EndSession_12?</label>
      <nail x="94" y="1419"/>
      <nail x="-51" y="1419"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="1445">EndSession_12_is_done?</label>
      <nail x="94" y="1453"/>
      <nail x="-51" y="1453"/>
      <nail x="-51" y="1547"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="synchronisation" x="102" y="1564">settle!</label>
      <label kind="assignment" x="102" y="1581">clear_fired()</label>
      <nail x="94" y="1572"/>
      <nail x="-34" y="1572"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>Timer</name>
    <parameter>countdown &amp;left</parameter>
    <declaration>clock elapsed;
countdown wait = 0;</declaration>
    <location id="Timer.timer_new" x="0" y="0">
      <name x="16" y="-40">timer_new</name>
    </location>
    <location id="Timer.timer_off" x="0" y="170">
      <name x="16" y="130">timer_off</name>
    </location>
    <location id="Timer.timer_on" x="0" y="374">
      <name x="16" y="334">timer_on</name>
      <label kind="invariant" x="16" y="354">elapsed &lt;= wait</label>
    </location>
    <init ref="Timer.timer_new"/>
    <transition>
      <source ref="Timer.timer_new"/>
      <target ref="Timer.timer_off"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <label kind="assignment" x="102" y="34">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="68">The system starts.</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="170"/>
    </transition>
    <transition>
      <source ref="Timer.timer_off"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="102" y="187">left &gt; 0</label>
      <label kind="synchronisation" x="102" y="204">settle?</label>
      <label kind="assignment" x="102" y="221">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="102" y="272">A step has started the timer.</label>
      <nail x="94" y="195"/>
      <nail x="-68" y="195"/>
      <nail x="-68" y="374"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="102" y="391">left &gt; 0 &amp;&amp;
left != ticking</label>
      <label kind="synchronisation" x="102" y="425">settle?</label>
      <label kind="assignment" x="102" y="442">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="102" y="493">A step has started it again.</label>
      <nail x="94" y="399"/>
      <nail x="51" y="416"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="102" y="527">left &lt;= 0</label>
      <label kind="synchronisation" x="102" y="544">settle?</label>
      <label kind="assignment" x="102" y="561">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="595">A step has stopped it.</label>
      <nail x="94" y="535"/>
      <nail x="-51" y="535"/>
      <nail x="-51" y="170"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="102" y="629">elapsed &gt;= wait</label>
      <label kind="assignment" x="102" y="646">left = 0,
wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="697">It is due.</label>
      <nail x="94" y="637"/>
      <nail x="-51" y="637"/>
      <nail x="-51" y="170"/>
    </transition>
  </template>
  <system>main_timer_clock = Timer(main_timer);
time_enterPIN_verdict_4_timer_clock = Timer(time_enterPIN_verdict_4_timer);
system UserSInsertCard_1, ATMDInsertCard_1, Loop_f1, UserSEnterPIN_2, ATMDEnterPIN_2, ATMSVerify_3, BankServerDVerify_3, BankServerSVerdict_4, ATMDVerdict_4, ATMSTries_5, ATMDTries_5, Alt_f2, ATMSFailed_6, UserDFailed_6, ATMSBlockCard_7, BankServerDBlockCard_7, ATMSSuccess_8, UserDSuccess_8, Opt_f3, UserSWithdraw_9, ATMDWithdraw_9, ATMSDebit_10, BankServerDDebit_10, Loop_f4, ATMSDispenseCash_11, UserDDispenseCash_11, ATMSEndSession_12, UserDEndSession_12, Runtime, Watcher, main_timer_clock, time_enterPIN_verdict_4_timer_clock;</system>
  <queries>
    <query>
      <formula>A[] !(run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; system_deadlocked())</formula>
      <comment>deadlock-free</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_InsertCard_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_loop_f1_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_EnterPIN_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Verify_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Verdict_4</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Tries_5</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_alt_f2_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_alt_f2_operand_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Failed_6</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_BlockCard_7</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Success_8</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_opt_f3_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Withdraw_9</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Debit_10</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_loop_f4_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_DispenseCash_11</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_EndSession_12</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; !(!received_insertCard || sent_insertCard))</formula>
      <comment>card_is_sent_first</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; received_failed &amp;&amp; received_success)</formula>
      <comment>one_verdict</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; not_time_enterPIN_verdict_4)</formula>
      <comment>answers_in_time</comment>
    </query>
  </queries>
</nta>
