import java.sql.*;

/** Fills and queries the embedded database at a JDBC address. */
public class Database {
    public static void main(String[] args) throws Exception {
        try (Connection connection = DriverManager.getConnection(args[0]); Statement sql = connection.createStatement()) {
            sql.execute("create table sale (id int primary key, shop varchar(20), amount decimal(9, 2))");
            sql.execute("create index by_shop on sale (shop)");
            connection.setAutoCommit(false);
            PreparedStatement insert = connection.prepareStatement("insert into sale values (?, ?, ?)");
            for (int i = 0; i < 3000; i++) {
                insert.setInt(1, i);
                insert.setString(2, "shop " + i * i % 7);
                insert.setBigDecimal(3, java.math.BigDecimal.valueOf(i * 37 % 1000, 2));
                insert.executeUpdate();
            }
            connection.commit();
            sql.execute("delete from sale where id > 10");
            connection.rollback();
            ResultSet rows = sql.executeQuery("select a.shop, count(*), sum(b.amount) from sale a"
                    + " join sale b on b.id = a.id / 2 group by a.shop order by 1");
            while (rows.next())
                System.out.println(rows.getString(1) + " " + rows.getInt(2) + " " + rows.getBigDecimal(3));
            try {
                insert.executeUpdate();
            } catch (SQLException duplicate) {
                System.out.println(duplicate.getSQLState());
            }
            connection.rollback();
        }
    }
}
