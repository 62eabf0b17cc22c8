/*M!999999\- enable the sandbox mode */ 

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;
DROP TABLE IF EXISTS `lexicon_format`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `lexicon_format` (
  `version` int(11) NOT NULL,
  `checksum` varchar(64) NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `lexicon_format` WRITE;
/*!40000 ALTER TABLE `lexicon_format` DISABLE KEYS */;
INSERT INTO `lexicon_format` VALUES
(1,'21eeff7c29534da70dfdb3f27fd05c4fee125de21f799d9260eebb2463c921bf');
/*!40000 ALTER TABLE `lexicon_format` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `lexicon_hierarchy`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `lexicon_hierarchy` (
  `id` int(11) NOT NULL,
  `synset` varchar(100) NOT NULL,
  `parent_id` int(11) DEFAULT NULL,
  `gloss` text NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `synset` (`synset`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `lexicon_hierarchy` WRITE;
/*!40000 ALTER TABLE `lexicon_hierarchy` DISABLE KEYS */;
INSERT INTO `lexicon_hierarchy` VALUES
(1,'entity.n.01',NULL,'that which is perceived or known or inferred to have its own distinct existence (living or nonliving)'),
(2,'artifact.n.01',1,'a man-made object taken as a whole'),
(3,'cafe.n.01',2,'a small restaurant where drinks and snacks are sold'),
(4,'instrumentality.n.03',2,'an artifact (or system of artifacts) that is instrumental in accomplishing some end'),
(5,'crate.n.01',4,'a rugged box (usually made of wood); used for shipping'),
(6,'seat.n.03',4,'furniture that is designed for sitting on'),
(7,'bench.n.01',6,'a long seat for more than one person'),
(8,'sofa.n.01',6,'an upholstered seat for more than one person');
/*!40000 ALTER TABLE `lexicon_hierarchy` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `lexicon_modules`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `lexicon_modules` (
  `id` int(11) NOT NULL,
  `name` text NOT NULL,
  `text` longtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `lexicon_modules` WRITE;
/*!40000 ALTER TABLE `lexicon_modules` DISABLE KEYS */;
INSERT INTO `lexicon_modules` VALUES
(1,'Dry','<name>Dry</name>\n<modType>general</modType>\n<format>1</format>\n<qualitative>\n  <prop val=\"dry\"/>\n  <module val=\"waiting\"/>\n</qualitative>\n'),
(2,'bench_01','<name>bench_01</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>bench.n.01</synset>\n<parent>seat_03</parent>\n<qualitative>\n  <prop val=\"long\"/>\n  <prop val=\"seat\"/>\n  <prop val=\"bench\"/>\n  <prop val=\"furniture\"/>\n</qualitative>\n'),
(3,'crate_01','<name>crate_01</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>crate.n.01</synset>\n<parent>instrumentality_03</parent>\n<qualitative>\n  <prop val=\"rugged\"/>\n  <prop val=\"box\"/>\n  <prop val=\"shipping\"/>\n  <prop val=\"crate\"/>\n  <prop val=\"container\"/>\n  <prop val=\"portable\"/>\n  <prop val=\"dry\"/>\n  <act val=\"open\"/>\n  <act val=\"close\"/>\n  <act val=\"carry\"/>\n  <act val=\"fill\"/>\n  <act val=\"contain\"/>\n  <act val=\"store\"/>\n  <act val=\"ship\"/>\n  <act val=\"hold\"/>\n  <act val=\"load\"/>\n  <act val=\"sit\"/>\n  <module val=\"Dry\"/>\n</qualitative>\n'),
(4,'entity_01','<name>entity_01</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>entity.n.01</synset>\n<qualitative>\n  <prop val=\"perceived\"/>\n  <prop val=\"known\"/>\n  <prop val=\"own\"/>\n  <prop val=\"distinct\"/>\n  <prop val=\"existence\"/>\n</qualitative>\n'),
(5,'artifact_01','<name>artifact_01</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>artifact.n.01</synset>\n<parent>entity_01</parent>\n<qualitative>\n  <prop val=\"man-made\"/>\n  <prop val=\"object\"/>\n  <prop val=\"taken\"/>\n  <prop val=\"whole\"/>\n</qualitative>\n'),
(6,'cafe_01','<name>cafe_01</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>cafe.n.01</synset>\n<parent>artifact_01</parent>\n<qualitative>\n  <prop val=\"small\"/>\n  <prop val=\"restaurant\"/>\n  <prop val=\"drink\"/>\n  <prop val=\"snack\"/>\n  <prop val=\"sold\"/>\n  <prop val=\"cafe\"/>\n  <prop val=\"building\"/>\n  <act val=\"enter\"/>\n  <act val=\"buy\"/>\n  <act val=\"eat\"/>\n  <act val=\"drink\"/>\n</qualitative>\n'),
(7,'instrumentality_03','<name>instrumentality_03</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>instrumentality.n.03</synset>\n<parent>artifact_01</parent>\n<qualitative>\n  <prop val=\"artifact\"/>\n  <prop val=\"instrumental\"/>\n  <prop val=\"end\"/>\n</qualitative>\n'),
(8,'seat_03','<name>seat_03</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>seat.n.03</synset>\n<parent>instrumentality_03</parent>\n<qualitative>\n  <prop val=\"furniture\"/>\n  <prop val=\"sitting\"/>\n  <prop val=\"seat\"/>\n  <act val=\"sit\"/>\n</qualitative>\n'),
(9,'sofa_01','<name>sofa_01</name>\n<modType>object</modType>\n<class>PhysicalObject</class>\n<state>entity</state>\n<format>1</format>\n<synset>sofa.n.01</synset>\n<parent>seat_03</parent>\n<qualitative>\n  <prop val=\"seat\"/>\n  <prop val=\"sofa\"/>\n  <prop val=\"furniture\"/>\n  <act val=\"sit\"/>\n  <act val=\"lie\"/>\n  <act val=\"sleep\"/>\n</qualitative>\n');
/*!40000 ALTER TABLE `lexicon_modules` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `lexicon_object_modules`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `lexicon_object_modules` (
  `object_id` int(11) NOT NULL,
  `position` int(11) NOT NULL,
  `module_id` int(11) NOT NULL,
  PRIMARY KEY (`object_id`,`position`),
  KEY `lexicon_link_module` (`module_id`),
  CONSTRAINT `lexicon_link_module` FOREIGN KEY (`module_id`) REFERENCES `lexicon_modules` (`id`),
  CONSTRAINT `lexicon_link_object` FOREIGN KEY (`object_id`) REFERENCES `lexicon_objects` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `lexicon_object_modules` WRITE;
/*!40000 ALTER TABLE `lexicon_object_modules` DISABLE KEYS */;
INSERT INTO `lexicon_object_modules` VALUES
(3,1,1),
(1,0,2),
(3,0,3),
(2,0,6),
(4,0,9);
/*!40000 ALTER TABLE `lexicon_object_modules` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `lexicon_objects`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `lexicon_objects` (
  `id` int(11) NOT NULL,
  `name` text NOT NULL,
  `synset` varchar(100) DEFAULT NULL,
  `confidence` double NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `lexicon_objects` WRITE;
/*!40000 ALTER TABLE `lexicon_objects` DISABLE KEYS */;
INSERT INTO `lexicon_objects` VALUES
(1,'SM_Bench_01','bench.n.01',0.97),
(2,'Café','cafe.n.01',1),
(3,'box 7','crate.n.01',1),
(4,'Stand_01','sofa.n.01',1),
(5,'zorblax',NULL,1);
/*!40000 ALTER TABLE `lexicon_objects` ENABLE KEYS */;
UNLOCK TABLES;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

